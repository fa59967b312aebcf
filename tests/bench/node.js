// Times a peer from npm, or hexcave's own package: node node.js WORK WIDTH HEIGHT. Prints the
// median in seconds.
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

const cave = `{grid: {width: ${width}, height: ${height}}, join: {min_island: 0}}`;

const ownWorks = {
    open(seed, hexcave) {
        const world = hexcave.open(cave, { seed });
        world.tiles(1);
        world.free();
    },
    generate: (seed, hexcave) => hexcave.generate(cave, { seed }),
};

const peerWorks = {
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

// `batch` calls are timed together, where one is too short to time.
function measure(work, batch, hexcave) {
    const times = [];
    for (let seed = 0, total = 0; seed < 5 || total < 1; total += batch * times.at(-1)) {
        const began = process.cpuUsage();
        for (let i = 0; i < batch; i++) work(++seed, hexcave);
        const { user, system } = process.cpuUsage(began);
        times.push((user + system) / 1e6 / batch);
    }
    console.log(times.sort((a, b) => a - b)[times.length >> 1]);
}

const name = process.argv[2];
if (name in peerWorks) measure(peerWorks[name], 1);
else
    import(`${process.cwd()}/node_modules/hexcave/hexcave.js`)
        .then(({ load }) => load())
        .then((hexcave) => measure(ownWorks[name], 10, hexcave));
