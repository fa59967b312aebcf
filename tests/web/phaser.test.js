// Tries the manual's steps for Phaser in Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import { load } from "hexcave";

import { screenshot, visit } from "./site.js";

const SHAPES = ["pointy", "flat", "square"];
const hexcave = await load();

// The scene is the manual's own code. What it defines is then left where the test can reach it.
const manual = readFileSync(`${process.env.HEXCAVE_SOURCE}/man/hexcave-formats.5`, "utf8");
const section = manual.slice(manual.indexOf(".Ss Phaser"), manual.indexOf(".Ss Godot"));
const [, scene, flatSteps] = [...section.matchAll(/^\.Bd .*\n([^]*?)^\.Ed/gm)].map((match) => match[1]);

function writePhaserPage(version, shape) {
    const create = `${shape === "flat" ? flatSteps : "const tileAt = (x, y) => terrain.getTileAtWorldXY(x, y);"}
        this.input.on("pointerdown", (pointer) => (window.picked = tileAt(pointer.worldX, pointer.worldY)));
        Object.assign(window, { map, terrain, start, tileAt });`;
    writeFileSync("phaser.html", `<body style="margin: 0">
        <script src="node_modules/${version}/dist/phaser.js"></script>
        <script>
        ${scene.replace(/\}\s*$/, () => `${create}}`)}
        window.game = new Phaser.Game({ type: Phaser.AUTO, width: 1400, height: 1000, banner: false,
            render: { pixelArt: true, preserveDrawingBuffer: true }, scene: { preload, create } });
        </script>`);
}

// Runs in the page. It describes each tile by what is drawn and picked around the given centres.
async function inspect(centres) {
    await new Promise((done) => game.events.once("postrender", done));
    const pixels = (source) => {
        const pen = new OffscreenCanvas(source.width, source.height).getContext("2d");
        pen.drawImage(source, 0, 0);
        const { data } = pen.getImageData(0, 0, source.width, source.height);
        return (x, y) => String(data.subarray(4 * (y * source.width + x)).subarray(0, 3));
    };
    const drawn = pixels(game.canvas), picture = pixels(game.textures.get("tiles").getSourceImage());
    const offsets = [[0, 0], [-11, 0], [11, 0], [0, -11], [0, 11], [8, 8], [-8, -8], [8, -8], [-8, 8]];
    return centres.map(([x, y]) => {
        const tile = tileAt(x, y), corner = tile.tileset.getTileTextureCoordinates(tile.index);
        const [left, top] = [corner.x + map.tileWidth / 2, corner.y + map.tileHeight / 2];
        return {
            at: [tile.x, tile.y],
            ...tile.properties,
            collides: tile.collides,
            height: map.getTileAt(tile.x, tile.y, false, "Layer 1/heights").properties.height,
            picked: offsets.every(([dx, dy]) => tileAt(x + dx, y + dy) === tile),
            drawn: offsets.every(([dx, dy]) => drawn(x + dx, y + dy) === picture(left + dx, top + dy)),
        };
    });
}

// Where Tiled puts the centre of a tile.
const CENTRES = {
    pointy: ([col, row]) => [28 * col + 14 * (row % 2) + 14, 24 * row + 16],
    flat: ([col, row]) => [24 * col + 16, 28 * row + 14 * (1 - (col % 2)) + 14],
    square: ([col, row]) => [32 * col + 16, 32 * row + 16],
};

for (const [version, shape] of ["phaser3", "phaser4"].flatMap((name) => SHAPES.map((one) => [name, one]))) {
    test(`${version} draws, places and picks a tmj map on ${shape}`, async (context) => {
        const preset = `{seed: 5, layers: 2, grid: {shape: ${shape}, width: 41, height: 29}, pools: {cover: 20%},
            locks: {count: 1}, require: [locks>=1], things: [{name: gold, glyph: "*", count: 3}]}`;
        execFileSync(process.env.HEXCAVE, ["generate", "-", "-o", "cave.tmj"], { input: preset });
        const { legend, layers: [layer] } = hexcave.generate(preset);
        writePhaserPage(version, shape);
        const page = await visit(context, "phaser.html");
        await page.waitForFunction("window.tileAt");

        const tiles = layer.tiles.flatMap((glyphs, row) => [...glyphs].map((_, col) => [col, row]));
        const seen = await page.evaluate(inspect, tiles.map(CENTRES[shape]));
        await screenshot(page, `${version}-${shape}`);
        tiles.forEach(([col, row], i) => {
            const glyph = layer.tiles[row][col], walkable = hexcave.isWalkable(glyph);
            assert.deepEqual({ ...seen[i], biome: seen[i].biome[0] }, {
                at: [col, row], kind: legend[glyph], biome: layer.biomes[row][col], walkable,
                collides: !walkable, height: layer.heights[row][col], picked: true, drawn: true,
            });
        });

        const objects = await page.evaluate(() =>
            map.getObjectLayer("Layer 1/landmarks").objects.map(({ type, x, y }) => `${type} ${x},${y}`));
        const [{ key, doors }] = layer.locks;
        const expected = [["start", layer.start], ["exit", layer.exit], ["key", key],
            ...doors.map((door) => ["lock", door]), ...layer.things.map(({ at }) => ["thing", at])];
        assert.deepEqual(objects.sort(), expected.map(([type, at]) => `${type} ${CENTRES[shape](at)}`).sort());

        await page.mouse.click(...await page.evaluate("[start.x, start.y]"));
        await page.waitForFunction("window.picked");
        assert.deepEqual(await page.evaluate("[picked.x, picked.y]"), layer.start);
    });
}
