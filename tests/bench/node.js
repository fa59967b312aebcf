// Times a peer from npm: node node.js WORK WIDTH HEIGHT. Prints the median in seconds.
const fs = require("fs");

const [width, height] = process.argv.slice(3).map(Number);

function rot(seed) {
    const ROT = require("rot-js");
    ROT.RNG.setSeed(seed);
    return ROT.Map;
}

// The generators hand over their tiles one by one, and this keeps them.
function create(generator) {
    const tiles = new Uint8Array(width * height);
    generator.create((x, y, value) => (tiles[y * width + x] = value));
}

const works = {
    Cellular(seed) {
        // Its hex maps use every second column.
        const map = new (rot(seed).Cellular)(2 * width, height, {
            topology: 6,
            born: [4, 5, 6],
            survive: [3, 4, 5, 6],
        });
        map.randomize(0.48);
        for (let generation = 0; generation < 4; generation++) map.create();
        map.connect(null, 1);
    },
    EllerMaze: (seed) => create(new (rot(seed).EllerMaze)(width, height)),
    Digger: (seed) => create(new (rot(seed).Digger)(width, height)),
    sample(seed) {
        const { OverlappingModel } = require("wavefunctioncollapse");
        const rows = fs.readFileSync(`${__dirname}/halls.txt`, "ascii").trim().split("\n");
        const pixels = Uint8Array.from([...rows.join("")].flatMap((g) => [g == "#", 0, 0, 255]));
        // Windows of 3x3, a repeating drawing, a result that does not repeat, and all 8 symmetries.
        const model = new OverlappingModel(
            pixels, rows[0].length, rows.length, 3, width, height, true, false, 8);
        const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
        model.generate(random);
    },
};

const times = [];
for (let seed = 1, total = 0; seed <= 5 || total < 1; seed++) {
    const began = process.cpuUsage();
    works[process.argv[2]](seed);
    const { user, system } = process.cpuUsage(began);
    times.push((user + system) / 1e6);
    total += times.at(-1);
}
console.log(times.sort((a, b) => a - b)[times.length >> 1]);
