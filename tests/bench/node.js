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

// Each of these prepares a turn's work on one cave of squares, and returns a function of a tile.
const turnWorks = {
    field: ({ world }) => (from) => world.field(1, from, { costs: { tunnel: 3 }, diagonals: "always" }),
    sight: ({ world }) => (from) => world.sight(1, from, 10),
    far_sight: ({ world }) => (from) => world.sight(1, from),
    // It has no costs, and covers the whole map only when it is asked for a tile that it cannot reach.
    rot_field: ({ isOpen }) => ([x, y]) => new (require("rot-js").Path.Dijkstra)(x, y, isOpen).compute(0, 0, () => {}),
    rot_sight: (cave) => rotSight(cave, 10),
    rot_far_sight: (cave) => rotSight(cave, width),
};

function rotSight({ isOpen }, radius) {
    const fov = new (require("rot-js").FOV.PreciseShadowcasting)(isOpen);
    return ([x, y]) => {
        const seen = [];
        fov.compute(x, y, radius, (col, row) => seen.push([col, row]));
    };
}

function measureTurns(prepare, hexcave) {
    const world = hexcave.open(cave, { seed: 2027, set: { "grid.shape": "square", "life.rule": "B5678/S45678", "life.fill": "55%" } });
    const open = Uint8Array.from(world.tiles(1).join(""), (glyph) => hexcave.isWalkable(glyph));
    const tiles = [...open.keys()].filter((i) => open[i]).map((i) => [i % width, Math.floor(i / width)]);
    const turn = prepare({ world, isOpen: (x, y) => x >= 0 && x < width && open[y * width + x] === 1 });
    measure((count) => turn(tiles[(count * 7919) % tiles.length]), 500);
}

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
        .then((hexcave) => (name in turnWorks ? measureTurns(turnWorks[name], hexcave) : measure(ownWorks[name], 10, hexcave)));
