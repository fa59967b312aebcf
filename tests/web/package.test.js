// Tests the npm package. tests/web/run starts this in a folder where only the package is installed.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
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
    assert.throws(() => hexcave.generate("caverns", { with: ["x"] }), /distance or chamber/);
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

test("a large world grows the memory without harm to one that is open", async () => {
    const fresh = await load(wasm), small = fresh.open("caverns", { seed: 1 }), tiles = small.tiles(1);
    const large = fresh.open("grid: {width: 4096, height: 600}", { seed: 1 });
    assert.equal(large.layer(1).heights[599].length, 4096);
    assert.deepEqual(small.tiles(1), tiles);
});

test("the module is at most 150 KB gzipped, and the package has no dependencies", () => {
    assert.ok(gzipSync(wasm).length <= 150_000, `${gzipSync(wasm).length} bytes`);
    assert.equal(JSON.parse(readFileSync("node_modules/hexcave/package.json")).dependencies, undefined);
});

test("the README's examples run", () => {
    const readme = readFileSync("node_modules/hexcave/README.md", "utf8");
    const code = [...readme.matchAll(/```js\n(.*?)```/gs)].map((match) => match[1]).join("");
    assert.match(execFileSync(process.execPath, ["--input-type=module", "-e", code]).toString(), /^#####/);
});
