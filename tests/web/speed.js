// Times the npm package beside rot.js, each making a joined 80x40 cave. tests/web/run starts it.
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { load } from "hexcave";

const hexcave = await load();
const preset = "{grid: {width: 80, height: 40}, join: {min_island: 0}}";

const works = {
    "open(), tiles() and free()"(seed) {
        const world = hexcave.open(preset, { seed });
        world.tiles(1);
        world.free();
    },
    "generate(), with heights, chambers and metrics": (seed) => hexcave.generate(preset, { seed }),
};

// Returns the median in seconds of processor time. One call is too short to time, so ten are.
function measure(work) {
    const times = [];
    for (let seed = 0, total = 0; total < 1; total += 10 * times.at(-1)) {
        const began = process.cpuUsage();
        for (let i = 0; i < 10; i++) work(++seed);
        const { user, system } = process.cpuUsage(began);
        times.push((user + system) / 1e7);
    }
    return times.sort((a, b) => a - b)[times.length >> 1];
}

copyFileSync(`${process.env.HEXCAVE_SOURCE}/tests/bench/node.js`, "peer.cjs");
const peer = Number(execFileSync(process.execPath, ["peer.cjs", "Cellular", "80", "40"]));
console.log(`rot.js Cellular with connect: ${(peer * 1e3).toFixed(2)} ms`);
for (const [name, work] of Object.entries(works)) {
    const own = measure(work);
    console.log(`${name}: ${(own * 1e6).toFixed(0)} µs, ${(peer / own).toFixed(1)}x`);
}
console.log(`${gzipSync(readFileSync("node_modules/hexcave/hexcave.wasm")).length} bytes gzipped`);
