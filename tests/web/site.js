// What the tests in Chromium share: a server for the current folder, and pages that must not fail.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { after } from "node:test";

import { chromium } from "playwright-core";

const TYPES = { ".html": "text/html", ".js": "text/javascript" };

const server = createServer(async (request, response) => {
    const path = "." + new URL(request.url, "http://localhost").pathname;
    const body = await readFile(path).catch(() => null);
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "text/plain" }).end(body);
}).listen(0, "127.0.0.1");
await once(server, "listening");

const browser = await chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"]).toString().trim(),
    args: ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
        "--disable-component-update", "--disable-sync"],
});
after(() => browser.close().then(() => server.close()));

// Opens a path of the server, or a whole URL, until the test ends.
export async function visit(context, path, options = {}) {
    const page = await browser.newPage({ viewport: { width: 1400, height: 1000 }, ...options });
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    context.after(() => page.close().then(() => assert.deepEqual(errors, [])));
    await page.goto(new URL(path, `http://127.0.0.1:${server.address().port}/`).href);
    return page;
}

export const screenshot = (page, name) => page.screenshot({ path: `${process.env.HEXCAVE_BUILD}/${name}.png` });
