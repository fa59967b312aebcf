// Plays the example page in Chromium, with the pointer and the keys, at desktop and phone size.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { load } from "hexcave";

import { screenshot, visit } from "./site.js";

const hexcave = await load();
const PHONE = { viewport: { width: 390, height: 780 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };

// It is too small for any creature to live in.
const HALL = `{algorithm: none, layers: 2, grid: {shape: square, width: 9, height: 7}, join: {method: none},
legend: {"%": "<img src=x onerror=alert(1)>"},
layout: ["#########", "#########", "#.....###", "#a<>.A%##", "#.....###", "#########", "#########"]}`;

async function play(context, query, options, path = "cave.html") {
    const page = await visit(context, `${path}#${new URLSearchParams(query)}`, { reducedMotion: "reduce", ...options });
    await page.waitForFunction("game || notes.textContent");
    return page;
}

const state = (page) => page.evaluate("game.state");
const says = (page, text) => page.getByRole("status").filter({ hasText: text }).waitFor();

async function point(page, tile) {
    await page.waitForFunction("view.isStill");
    return page.evaluate((at) => (({ x, y }) => [x, y])(view.screenPoint(at)), tile);
}

async function walkTo(page, tile) {
    await page.mouse.click(...await point(page, tile));
    await page.waitForFunction((at) => same(game.state.at, at), tile);
}

for (const shape of ["pointy", "flat", "square"]) {
    test(`the keys lead down the cave on ${shape}`, async (context) => {
        const world = hexcave.open("delve", { seed: 42, set: { "grid.shape": shape } }), { route } = world.layer(1);
        const page = await play(context, { seed: 42, shape });
        await page.evaluate("game.state.creatures = []");
        for (let i = 1; i < route.length; i++) {
            const [from, to] = [world.centre(route[i - 1]), world.centre(route[i])];
            const [across, down] = to.map((side, axis) => Math.sign(Math.round(4 * (side - from[axis]))));
            await page.keyboard.press([["q", "ArrowUp", "e"], ["a", "", "ArrowRight"], ["z", "x", "c"]][down + 1][across + 1]);
        }
        await screenshot(page, `page-${shape}`);
        await page.keyboard.press("Enter");
        await page.getByText("Layer 2 of 5").waitFor();
    });
}

test("a lock speaks, a walk passes over the exit, and text stays text", async (context) => {
    const page = await play(context, { yaml: HALL, seed: "<b>1" });
    const { at: [col, row] } = await state(page);
    await page.mouse.click(...await point(page, [col + 3, row]));
    await says(page, "locked. Find key A");
    assert.equal((await state(page)).layer, 1);
    await walkTo(page, [col - 1, row]);
    await walkTo(page, [col + 3, row]);
    await page.keyboard.press("d");
    await says(page, "You take the <img src=x");
    assert.equal(await page.locator("img, b").count(), 0);
});

test("a bomb opens the rock, and a reload keeps the seed and the game", async (context) => {
    const page = await play(context, { preset: "dungeon" });
    const before = await page.evaluate("game.world.tiles(1).join()");
    await page.keyboard.press("b");
    const played = await page.evaluate("[game.world.seed, game.world.tiles(1).join(), game.state.bombs, game.seen.size]");
    assert.equal(played[2], 2);
    await page.reload();
    await says(page, "where you left off");
    assert.deepEqual(await page.evaluate("[game.world.seed, game.world.tiles(1).join(), game.state.bombs, game.seen.size]"), played);

    const other = await visit(context, page.url());
    await other.waitForFunction("game");
    assert.equal(await other.evaluate("game.world.tiles(1).join()"), before);
    const hall = await play(context, { yaml: HALL });
    await hall.keyboard.press("b");
    assert.equal(await hall.evaluate("game.world.kindAt(1, [game.state.at[0], game.state.at[1] - 2]).name"), "tunnel");
});

test("a creature hunts the player down", async (context) => {
    const page = await play(context, { yaml: HALL.replace('"#.....###"', '"#....o###"').replace("legend: {", "legend: {o: ogre, ") });
    for (let turn = 0; turn < 20; turn++) await page.keyboard.press("s");
    await page.getByText("Your torch goes out").waitFor();
});

test("the YAML can be changed, a mistake is shown, and the link has the result", async (context) => {
    const page = await play(context, { preset: "mines", seed: 1 });
    assert.equal(await page.evaluate("game.world.shape"), "flat");
    await page.getByLabel("YAML").fill("life: {fil: 40%}");
    await page.getByText("Make this cave").click();
    await page.getByRole("alert").filter({ hasText: "did you mean life.fill" }).waitFor();
    await page.getByLabel("YAML").fill("grid: {width: 23}  # & # %");
    await page.getByText("Make this cave").click();
    const other = await visit(context, page.url());
    await other.waitForFunction("game");
    assert.deepEqual(await other.evaluate("game.world.tiles(1)"), hexcave.open("grid: {width: 23}", { seed: 1 }).tiles(1));
    await (await play(context, { preset: "delv" })).getByText("did you mean delve").waitFor();
});

test("every preset on offer can be walked to its end", async (context) => {
    const page = await play(context, { seed: 7 });
    const unfinished = await page.evaluate(() => [...form.preset.options].slice(0, -1).map(({ value }) => value).filter((preset) => {
        const trial = new Game(hexcave.open(preset, { seed: 7 })), { world, state } = trial;
        for (let turn = 0; turn < 5000 && !state.outcome; turn++) {
            state.creatures = [];
            const keys = world.things(state.layer).filter(({ type }) => type === "key").map(({ at }) => at);
            const way = [state.exit, ...keys].map((to) => world.findRoute(state.layer, state.at, to, state.keys)).find(({ length }) => length);
            if (!trial.descend() && !(way && trial.move(way[1]))) break;
        }
        return state.outcome !== "won";
    }));
    assert.deepEqual(unfinished, []);
});

test("on a phone, and from a file, the tiles are large enough to tap", async (context) => {
    const page = await play(context, { seed: 42 }, PHONE, pathToFileURL("cave.html"));
    const [at, next] = hexcave.generate("delve", { seed: 42 }).layers[0].route;
    const [[x, y], [nextX, nextY]] = [await point(page, at), await point(page, next)];
    assert.ok(Math.hypot(nextX - x, nextY - y) >= 32);
    await page.touchscreen.tap(nextX, nextY);
    await page.waitForFunction((tile) => same(game.state.at, tile), next);
    await screenshot(page, "page-phone");
    await page.getByText("Menu").tap();
    await page.getByText("On this layer").waitFor();
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 390);
});
