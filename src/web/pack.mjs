// Fills in the npm package around its hexcave.wasm: node pack.mjs FOLDER VERSION.
//
// The package's code is one file, with the module embedded in it, so that no bundler or server has
// anything else to find. It comes as an ES module, and as a script for <script src> and require().
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";

const [folder, version] = process.argv.slice(2);
const source = (name) => new URL(name, import.meta.url);
const text = (name) => readFileSync(source(name), "utf8");

// The custom sections, which come last, hold only what the build tools needed, such as names.
function stripped(bytes) {
    let end = 8;
    while (end < bytes.length && bytes[end] !== 0) {
        let size = 0, shift = 0;
        do size += (bytes[++end] & 0x7f) * 2 ** (7 * shift++);
        while (bytes[end] & 0x80);
        end += 1 + size;
    }
    return bytes.subarray(0, end);
}

const wasm = stripped(readFileSync(`${folder}/hexcave.wasm`));
writeFileSync(`${folder}/hexcave.wasm`, wasm);

// The files share no private names, so they can be joined once their imports and exports are gone.
const code = [
    `const EMBEDDED = "${wasm.toString("base64")}";\n`,
    ...["arguments.js", "module.js", "world.js", "hexcave.js"].map(text),
].join("\n").replace(/^(import|export) \{.*\n/gm, "").replace(/^export /gm, "");

mkdirSync(`${folder}/script`, { recursive: true });
writeFileSync(`${folder}/hexcave.js`, `${code}export { HexcaveError, load };\n`);
writeFileSync(`${folder}/script/hexcave.js`, `(() => {\n"use strict";\n${code}
if (typeof module === "object") module.exports = { HexcaveError, load };
else globalThis.Hexcave = { HexcaveError, load };
})();\n`);
writeFileSync(`${folder}/script/package.json`, '{ "type": "commonjs" }\n');
writeFileSync(`${folder}/package.json`, text("package.json.in").replace("@VERSION@", version));
for (const name of ["README.md", "hexcave.d.ts"]) writeFileSync(`${folder}/${name}`, text(name));
copyFileSync(`${folder}/hexcave.d.ts`, `${folder}/script/hexcave.d.ts`);
