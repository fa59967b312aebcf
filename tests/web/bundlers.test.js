// Loads the package in Chromium by each way that a game might, with no configuration for it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";

import { build } from "esbuild";
import { load } from "hexcave";
import webpack from "webpack";

import { visit } from "./site.js";

const WORK = '(hexcave) => hexcave.generate("delve", { seed: 42 }).layers[0].tiles.join()';
const expected = eval(WORK)(await load());

// Writes a project whose page loads the package, and whose Worker does so too if it has one.
function project(name, script, worker = true) {
    const making = `import { load } from "hexcave";\nconst made = load().then(${WORK});\n`;
    const starting = `new Worker(new URL("./worker.js", import.meta.url), { type: "module" })
        .onmessage = ({ data }) => (globalThis.fromWorker = data);`;
    mkdirSync(name, { recursive: true });
    writeFileSync(`${name}/index.html`, `<!doctype html><link rel="icon" href="data:,">${script}`);
    writeFileSync(`${name}/main.js`, `${making}made.then((tiles) => (globalThis.fromPage = tiles));\n${worker ? starting : ""}`);
    writeFileSync(`${name}/worker.js`, `${making}made.then((tiles) => postMessage(tiles));`);
    return resolve(name);
}

async function check(context, path, names = ["fromPage", "fromWorker"]) {
    const page = await visit(context, path);
    for (const name of names) assert.equal(await (await page.waitForFunction(`window.${name}`)).jsonValue(), expected);
}

for (const version of [5, 6, 7, 8]) {
    const vite = await import(`vite${version}`);
    const options = () => ({ root: project(`vite${version}`, '<script type="module" src="./main.js"></script>'), logLevel: "warn" });

    test(`the dev server of Vite ${version}`, async (context) => {
        const server = await vite.createServer({ ...options(), cacheDir: `../node_modules/.vite${version}`, server: { host: "127.0.0.1" } });
        context.after(() => server.close());
        await check(context, (await server.listen()).resolvedUrls.local[0]);
    });

    test(`a build by Vite ${version}`, async (context) => {
        await vite.build({ ...options(), base: "./", build: { chunkSizeWarningLimit: 2000 } });
        await check(context, `vite${version}/dist/index.html`);
    });
}

test("webpack", async (context) => {
    const root = project("webpack", '<script src="dist/main.js"></script>');
    const stats = await promisify(webpack)({ mode: "production", entry: `${root}/main.js`, output: { path: `${root}/dist` }, performance: false });
    assert.deepEqual([...stats.toJson().errors, ...stats.toJson().warnings], []);
    await check(context, "webpack/index.html");
});

async function bundle(root, options) {
    const { warnings } = await build({ entryPoints: [`${root}/main.js`, `${root}/worker.js`], outdir: `${root}/dist`, bundle: true, ...options });
    assert.deepEqual(warnings, []);
}

test("esbuild's ESM", async (context) => {
    await bundle(project("esm", '<script type="module" src="dist/main.js"></script>'), { format: "esm" });
    await check(context, "esm/index.html");
});

test("esbuild's IIFE, from a server and from a file", async (context) => {
    const root = project("iife", '<script src="dist/main.js"></script>', false);
    await bundle(root, { format: "iife" });
    await check(context, "iife/index.html", ["fromPage"]);
    await check(context, pathToFileURL(`${root}/index.html`), ["fromPage"]);
});

test("esbuild's CJS, in Node", async () => {
    const root = project("cjs", "", false);
    await bundle(root, { format: "cjs", platform: "node", outExtension: { ".js": ".cjs" } });
    const code = `require("${root}/dist/main.cjs"); process.once("beforeExit", () => console.log(fromPage))`;
    assert.equal(execFileSync(process.execPath, ["-e", code]).toString().trim(), expected);
});

test("the plain script, in a page from a file and in a Worker", async (context) => {
    const script = "../node_modules/hexcave/script/hexcave.js";
    const root = project("plain", `<script src="${script}"></script><script>
        Hexcave.load().then(${WORK}).then((tiles) => (window.fromPage = tiles));
        if (location.host) new Worker("worker.js").onmessage = ({ data }) => (window.fromWorker = data);</script>`);
    writeFileSync(`${root}/worker.js`, `importScripts("${script}"); Hexcave.load().then(${WORK}).then((tiles) => postMessage(tiles));`);
    await check(context, "plain/index.html");
    await check(context, pathToFileURL(`${root}/index.html`), ["fromPage"]);
});
