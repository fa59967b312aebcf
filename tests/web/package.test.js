// Tests the npm package. tests/web/run starts this in a folder where only the package is installed.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import { gzipSync } from "node:zlib";

import { HexcaveError, load } from "hexcave";

const hexcave = await load();
const wasm = readFileSync("node_modules/hexcave/hexcave.wasm");

// The hash of tests/catalogue.c, worked out from the export. Its 64 bits are kept in two halves.
function hash(cave) {
    let high = 0xcbf29ce4, low = 0x84222325;
    const mix = (number) => {
        const mixed = (low ^ number) >>> 0, product = mixed * 0x1b3;
        high = (high * 0x1b3 + mixed * 0x100 + Math.floor(product / 2 ** 32)) >>> 0;
        low = product >>> 0;
    };
    const index = (tile) => (tile ? tile[1] * cave.width + tile[0] : -1);
    for (const layer of cave.layers) {
        const tiles = layer.tiles.join(""), biomes = layer.biomes.join("");
        layer.heights.flat().forEach((height, i) => {
            mix(tiles.charCodeAt(i));
            mix("lwmir".indexOf(biomes[i]));
            mix(height);
            mix((i === index(layer.start)) - (i === index(layer.exit)));
        });
        const things = layer.things.map(({ name, at }) => [index(at), "*"]);
        layer.locks.forEach(({ key, doors }, lock) => {
            things.push([index(key), "abcdefgh"[lock]]);
            things.push(...doors.map((door) => [index(door), "ABCDEFGH"[lock]]));
        });
        for (const [at, letter] of things.sort((a, b) => a[0] - b[0])) {
            mix(at);
            mix(letter.charCodeAt(0));
        }
        for (const vault of layer.vaults) mix(index(vault.at));
    }
    return [high, low].map((half) => half.toString(16).padStart(8, "0")).join("");
}

function generateEntry(entry) {
    if (entry.startsWith("{")) return hexcave.generate(entry);
    const words = entry.split(" ").map((word) => word.split("="));
    const preset = words[0].length === 1 ? words.shift()[0] : "";
    return hexcave.generate(preset, { set: Object.fromEntries(words) });
}

for (const name of ["seeds.txt", "levels.txt"]) {
    test(`every hash of ${name} holds`, () => {
        const lines = readFileSync(`${process.env.HEXCAVE_SOURCE}/tests/data/${name}`, "utf8");
        for (const line of lines.trim().split("\n"))
            assert.equal(`${hash(generateEntry(line.slice(17)))} ${line.slice(17)}`, line);
    });
}

test("every preset gives what the program gives", () => {
    for (const [name, text] of Object.entries(hexcave.presets)) {
        const args = ["generate", name, "--seed", "é 1", "-f", "json", "--with", "distance,chamber"];
        const expected = JSON.parse(execFileSync(process.env.HEXCAVE, args, { maxBuffer: 1e8 }));
        assert.deepEqual(hexcave.generate(text, { seed: "é 1", with: ["distance", "chamber"] }), expected);
    }
});

test("a seed may be a number, a bigint or left out", () => {
    assert.deepEqual(hexcave.generate("caverns", { seed: 0 }), hexcave.generate("caverns", { seed: "0" }));
    assert.equal(hexcave.open("caverns", { seed: 2n ** 64n - 1n }).seed, "18446744073709551615");
    assert.throws(() => hexcave.open("caverns", { seed: 2 ** 60 }), /string/);
    assert.ok(new Set([1, 2, 3, 4].map(() => hexcave.open("caverns").seed)).size > 1);
});

test("changes may be lists and mappings, and the settings are a preset", () => {
    const set = { algorithm: ["walk", "life"], things: [{ name: "💎", glyph: "*", count: 2 }], layers: 2 };
    const cave = hexcave.generate("caverns", { seed: 1, set });
    assert.deepEqual(cave.layers[1].things.map((thing) => thing.name), ["💎", "💎"]);
    assert.deepEqual(hexcave.generate(JSON.stringify(cave.settings)).layers, cave.layers);
});

test("mistakes are thrown with their place, and leave the module usable", () => {
    assert.throws(() => hexcave.generate("name: x\nlife:\n  fil: 4%"), { name: "HexcaveError", line: 3, column: 3 });
    assert.throws(() => hexcave.generate("[".repeat(1e5) + "\n"), HexcaveError);
    assert.throws(() => hexcave.generate("cavern"), /did you mean caverns/);
    assert.throws(() => hexcave.generate("caverns\0"), /NUL/);
    assert.throws(() => hexcave.generate("caverns", { with: ["x"] }), /distance, chamber/);
    assert.throws(() => hexcave.generate("{require: [route>=999], attempts: 2}"), /route>=999/);
    const world = hexcave.open("caverns");
    assert.throws(() => world.layer(0), /there is no layer 0/);
    assert.throws(() => world.tiles(1.5), TypeError);
    assert.throws(() => world.sight(1, [-1, 0]), /off the grid/);
    assert.equal(world.tiles(1).length, world.height);
    world.free();
    world.free();
    assert.throws(() => world.tiles(1), /freed/);
});

for (const shape of ["pointy", "flat", "square"]) {
    test(`a level on ${shape} can be drawn, picked and walked`, () => {
        const preset = "{algorithm: rooms, locks: {count: 2}, require: [locks>=2]}";
        const world = hexcave.open(preset, { seed: 3, set: { "grid.shape": shape } });
        const { tiles, start, exit, route, locks } = world.layer(1);
        assert.deepEqual([world.tiles(1), world.start(1), world.exit(1)], [tiles, start, exit]);
        assert.deepEqual(world.findRoute(1, start, exit), []);
        assert.deepEqual(world.findRoute(1, start, exit, [0, 1]).at(-1), exit);
        const has = (list, tile) => list.some((other) => String(other) === String(tile));
        const keys = new Set();
        route.slice(1).forEach((tile, i) => {
            assert.ok(has(world.moves(1, route[i], keys), tile) && has(world.neighbours(route[i]), tile));
            assert.ok(has(world.sight(1, route[i], 2), tile));
            assert.ok(hexcave.isWalkable(tiles[tile[1]][tile[0]]));
            assert.deepEqual(world.tileAt(world.centre(tile, 30), 30), tile);
            locks.forEach((lock, index) => has([lock.key], tile) && keys.add(index));
        });
        assert.equal(world.corners(start).length, shape === "square" ? 4 : 6);
        assert.equal(world.tileAt(world.extent(30).map((side) => side + 1), 30), null);
        assert.ok(hexcave.isOpaque("#") && !hexcave.isWalkable("#"));
    });
}

test("stepping keeps a way from the player to the exit", () => {
    const world = hexcave.open("life: {rule: B2/S34H, fill: 30%, generations: 4}", { seed: 1 });
    const exit = world.exit(1), before = world.tiles(1), player = { at: world.layer(1).route[5] };
    assert.equal(world.step(1, 3, player), 7);
    assert.notDeepEqual(world.tiles(1), before);
    assert.ok(world.findRoute(1, player.at, exit, player.keys).length);
});

test("the package loads from every kind of source, by require() and in a worker", async () => {
    const path = "node_modules/hexcave/hexcave.wasm", url = pathToFileURL(path);
    const sources = [path, url, url.href, wasm, new Response(wasm), Promise.resolve(new Response(wasm)), new WebAssembly.Module(wasm)];
    for (const source of sources) assert.equal((await load(source)).version, hexcave.version);
    await assert.rejects(load("nowhere.wasm"), /cannot load nowhere.wasm: ENOENT/);
    await assert.rejects(load(new Response("", { status: 404 })), /HTTP status 404/);
    await assert.rejects(load(new Response("<!doctype html>")), /cannot load/);

    const required = await createRequire(import.meta.url)("hexcave").load();
    assert.deepEqual(required.generate("delve", { seed: 1 }), hexcave.generate("delve", { seed: 1 }));
    const worker = new Worker(`import("hexcave").then(({ load }) => load()).then(({ version }) =>
        require("node:worker_threads").parentPort.postMessage(version))`, { eval: true });
    assert.deepEqual(await once(worker, "message"), [hexcave.version]);
    assert.equal(JSON.parse(readFileSync("node_modules/hexcave/package.json")).version, hexcave.version);
});

test("a misplaced or misspelt option is a TypeError", () => {
    for (const options of [42, "42", null, [1], { sed: 1 }, { seed: {} }, { set: "layers=2" }, { with: "mask" }])
        assert.throws(() => hexcave.generate("caverns", options), TypeError);
    const world = hexcave.open("caverns"), at = world.start(1);
    assert.throws(() => hexcave.open("caverns", { with: ["mask"] }), TypeError);
    assert.throws(() => world.layer(1, ["mask"]), TypeError);
    assert.throws(() => world.sight(1, null), /a tile must be an array/);
    for (const rules of [{ cost: {} }, { costs: { watr: 1 } }, { diagonals: "no" }, { extraCosts: [1] }, ["z"]])
        assert.throws(() => world.field(1, at, rules), TypeError);
    assert.throws(() => world.findRoute(1, at, at, { diagonalCost: 3 }), /from 1 to 2/);
    assert.throws(() => world.setThing(1, at), TypeError);
});

test("a key is the index of its lock, or its letter, whatever letters the things take", () => {
    const preset = "{algorithm: rooms, locks: {count: 1}, require: [locks>=1], things: [{name: ant, glyph: a}]}";
    const world = hexcave.open(preset, { seed: 1 });
    const { start, exit, locks: [{ letter }] } = world.layer(1);
    assert.equal(letter, "b");
    for (const keys of [[0], new Set([0]), ["b"], "B", { keys: [0] }])
        assert.deepEqual(world.findRoute(1, start, exit, keys).at(-1), exit);
    for (const keys of [[], [1], ["a"]]) assert.deepEqual(world.findRoute(1, start, exit, keys), []);
});

test("notes say what did not fit", () => {
    const preset = "{seed: 1, grid: {width: 12, height: 9}, algorithm: walk, things: [{name: rat, count: 60}]}";
    const world = hexcave.open(preset);
    world.tiles(1);
    assert.match(world.notes().join(), /layer 1: .*rat/);
    assert.deepEqual(hexcave.generate(preset).notes, world.notes());
});

const HALL = `{grid: {shape: square, width: 9, height: 5}, algorithm: none, join: {method: none},
    tiles: {mud: {like: floor, glyph: _, colour: "#5f4a20", cost: 9}},
    biomes: {mire: {like: moss, colour: "#446633"}}, regions: {biomes: [mire]},
    layout: ["#########", "#<_~...>#", "#.......#", "#.......#", "#########"]}`;

test("a preset's own kinds and biomes can be read, and routes avoid what is dear", () => {
    const world = hexcave.open(HALL);
    assert.deepEqual(world.kindAt(1, [2, 1]), {
        name: "mud", like: "floor", glyph: "_", colour: "#5f4a20", cost: 9,
        walkable: true, opaque: false, glows: false, optional: false, hidden: false,
    });
    assert.equal(world.kinds["#"].colour, null);
    const { initial, ...mire } = world.biomeAt(1, [2, 1]);
    assert.deepEqual(mire, { name: "mire", like: "moss", pool: "water", colour: "#446633" });
    assert.equal(world.layer(1).biomes[1][2], initial);
    assert.ok(world.findRoute(1, [1, 1], [7, 1]).every((tile) => world.kindAt(1, tile).name === "floor"));
});

test("fields, routes and moves take the caller's rules", () => {
    const world = hexcave.open(HALL), row = (field, n) => [...field.subarray(9 * n + 1, 9 * n + 8)];
    const straight = { diagonals: "never" }, swimming = { ...straight, costs: { mud: 1, "~": 2 } };
    assert.deepEqual(row(world.field(1, [1, 1], straight), 1), [0, 9, Infinity, 5, 6, 7, 8]);
    assert.deepEqual(row(world.field(1, [[1, 1], { at: [7, 1], cost: 2 }], swimming), 1), [0, 1, 3, 4, 4, 3, 2]);
    assert.deepEqual(row(world.field(1, [[1, 1]], { diagonalCost: 1, limit: 2 }), 3).slice(0, 4), [2, 2, 2, Infinity]);
    assert.equal(world.field(1, [1, 1], { limit: 0 }).filter(Number.isFinite).length, 1);
    const extraCosts = Array(45).fill(2);
    assert.deepEqual(row(world.field(1, [1, 3], { ...straight, extraCosts }), 3), [0, 3, 6, 9, 12, 15, 18]);
    assert.deepEqual(world.findRoute(1, [1, 1], [7, 1], { blocked: [[3, 2], [3, 3]] }), []);
    assert.deepEqual(world.moves(1, [1, 1], { costs: { mud: Infinity } }), [[1, 2]]);
    assert.deepEqual(world.follow(1, world.field(1, [1, 3]), [5, 3]), [4, 3]);
    assert.deepEqual(world.follow(1, world.field(1, [1, 3]), [1, 3]), [1, 3]);
    assert.equal(world.follow(1, world.fleeField(1, [7, 3]), [5, 3])[0], 4);
});

test("changes show at once, and a saved game has them", () => {
    const world = hexcave.open(HALL), sees = (tile) => world.sight(1, [1, 2]).some((seen) => String(seen) === String(tile));
    assert.ok(sees([7, 2]));
    world.setTile(1, [4, 2], "wall");
    world.setThing(1, [4, 3], { type: "door", letter: "c" });
    world.setThing(1, [1, 3], "bone");
    world.setThing(1, [2, 3], world.thingAt(1, [1, 3]));
    world.setThing(1, [1, 3], null);
    assert.ok(!sees([7, 2]));
    assert.deepEqual(world.things(1), [
        { type: "item", name: "bone", glyph: "%", at: [2, 3] },
        { type: "door", name: "lock C", glyph: "C", at: [4, 3], letter: "c" },
    ]);
    assert.throws(() => world.setTile(1, [0, 0], "."), /outer ring/);
    assert.deepEqual(hexcave.open(world.save()).layer(1), world.layer(1));
});

test("geometry agrees with the export", () => {
    const world = hexcave.open("caverns", { seed: 1 }), layer = world.layer(1, { with: ["mask", "outlines"] });
    assert.deepEqual([...world.masks(1)], layer.mask.flat());
    const rounded = (rings) => rings.map((ring) => ring.flat().map((value) => Math.round(value * 10 + 0.01)));
    assert.deepEqual(rounded(world.outlines(1)), rounded(layer.outlines));
    assert.equal(world.outlines(1, { around: "walkable", size: 8 })[0][0][0], 8 * world.outlines(1)[0][0][0]);
    assert.equal(world.line(layer.start, layer.exit).length, world.distance(layer.start, layer.exit) + 1);
    assert.deepEqual([world.toward([4, 4], "ne"), world.toward([4, 4], [-3, 0]), world.toward([4, 0], "n")], [[4, 3], [3, 4], null]);
});

test("a large world grows the memory without harm to one that is open", async () => {
    const fresh = await load(wasm), small = fresh.open("caverns", { seed: 1 }), tiles = small.tiles(1);
    const large = fresh.open("grid: {width: 4096, height: 600}", { seed: 1 });
    assert.equal(large.layer(1).heights[599].length, 4096);
    assert.deepEqual(small.tiles(1), tiles);
});

test("the module is at most 250 KB gzipped, and the package has no dependencies", () => {
    assert.ok(gzipSync(wasm).length <= 250_000, `${gzipSync(wasm).length} bytes`);
    assert.equal(JSON.parse(readFileSync("node_modules/hexcave/package.json")).dependencies, undefined);
});

test("the README's examples run", () => {
    const readme = readFileSync("node_modules/hexcave/README.md", "utf8");
    const code = [...readme.matchAll(/```js\n(.*?)```/gs)].map((match) => match[1]).join("");
    assert.match(execFileSync(process.execPath, ["--input-type=module", "-e", code]).toString(), /^#####/);
});
