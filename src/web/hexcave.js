// The functions of hexcave.h for JavaScript. hexcave.d.ts documents them.
// WebAssembly passes and returns each C struct by its address, for which `scratch` has room.
import { Module } from "./module.js";

const ALL_LAYERS = 0;
const WITH_FLAGS = new Map([["distance", 1], ["chamber", 2]]);
const MESSAGE_OFFSET = 9; // in a hexcave_error, after two integers and a bool
const MOST_LOCKS = 8;

// Offsets into `scratch`.
const FIRST = 0, SECOND = 16, COUNT = 32, RESULT = 48;

export class HexcaveError extends Error {
    name = "HexcaveError";

    constructor(message, line = 0, column = 0) {
        super(message);
        this.line = line;
        this.column = column;
    }
}

function readError(module, address) {
    return new HexcaveError(module.text(address + MESSAGE_OFFSET), ...module.integers(address, 2));
}

function pairs(numbers) {
    return Array.from({ length: numbers.length / 2 }, (_, i) => [numbers[2 * i], numbers[2 * i + 1]]);
}

// WebAssembly would silently turn any other value into some integer.
function integer(value, what) {
    if (value !== (value | 0)) throw new TypeError(`${what} must be a 32-bit integer, not ${value}`);
    return value;
}

function keyBits(keys) {
    let bits = 0;
    for (const lock of keys) {
        if (integer(lock, "a key") < 0 || lock >= MOST_LOCKS)
            throw new RangeError(`a key is from 0 to ${MOST_LOCKS - 1}, not ${lock}`);
        bits |= 1 << lock;
    }
    return bits;
}

function withBits(names) {
    let bits = 0;
    for (const name of names) {
        if (!WITH_FLAGS.has(name)) throw new TypeError(`with takes distance or chamber, not ${name}`);
        bits |= WITH_FLAGS.get(name);
    }
    return bits;
}

function seedText(seed) {
    if (typeof seed === "number" && !Number.isSafeInteger(seed))
        throw new TypeError(`the seed ${seed} is not exact as a number; give it as a string`);
    return seed?.toString();
}

const forgotten = new FinalizationRegistry(({ c, address }) => c.hexcave_free(address));

class World {
    #module;
    #c;
    #address;

    constructor(module, address) {
        const c = module.c;
        this.#module = module;
        this.#c = c;
        this.#address = address;
        this.seed = module.text(c.hexcave_seed(address));
        this.shape = module.text(c.hexcave_shape(address));
        this.width = c.hexcave_width(address);
        this.height = c.hexcave_height(address);
        this.layerCount = c.hexcave_layers(address);
        forgotten.register(this, { c, address }, this);
    }

    free() {
        forgotten.unregister(this);
        this.#c.hexcave_free(this.#address);
        this.#address = 0;
    }

    get #world() {
        if (!this.#address) throw new HexcaveError("this world has been freed");
        return this.#address;
    }

    #check(result) {
        if (!result) throw readError(this.#module, this.#c.hexcave_last_error(this.#world));
        return result;
    }

    #made(layer) {
        this.#check(this.#c.hexcave_make_layer(this.#world, integer(layer, "a layer")));
        return layer;
    }

    #scratch(offset) {
        return this.#module.scratch + offset;
    }

    #putTile(offset, [col, row]) {
        if (integer(col, "a column") < 0 || integer(row, "a row") < 0 || col >= this.width || row >= this.height)
            throw new HexcaveError(`[${col}, ${row}] is off the grid, which is ${this.width}x${this.height}`);
        this.#module.integers(this.#scratch(offset), 2).set([col, row]);
        return this.#scratch(offset);
    }

    #tilesAt(address, count = this.#module.integers(this.#scratch(COUNT), 1)[0]) {
        return pairs(this.#module.integers(address, 2 * count));
    }

    #resultTile() {
        const [tile] = this.#tilesAt(this.#scratch(RESULT), 1);
        return tile[0] < 0 ? null : tile;
    }

    #resultPoints(count) {
        return pairs(this.#module.doubles(this.#scratch(RESULT), 2 * count));
    }

    #json(layer, names) {
        const text = this.#check(this.#c.hexcave_json(this.#world, layer, withBits(names)));
        return JSON.parse(this.#module.text(text));
    }

    export({ with: names = [] } = {}) {
        return this.#json(ALL_LAYERS, names);
    }

    layer(layer, { with: names = [] } = {}) {
        return this.#json(this.#made(layer), names).layers[0];
    }

    tiles(layer) {
        const glyphs = this.#module.text(this.#c.hexcave_tiles(this.#world, this.#made(layer)));
        const rows = [];
        for (let first = 0; first < glyphs.length; first += this.width)
            rows.push(glyphs.slice(first, first + this.width));
        return rows;
    }

    start(layer) {
        this.#c.hexcave_start(this.#scratch(RESULT), this.#world, this.#made(layer));
        return this.#resultTile();
    }

    exit(layer) {
        this.#c.hexcave_exit(this.#scratch(RESULT), this.#world, this.#made(layer));
        return this.#resultTile();
    }

    neighbours(tile) {
        const result = this.#scratch(RESULT);
        const count = this.#c.hexcave_neighbours(this.#world, this.#putTile(FIRST, tile), result);
        return this.#tilesAt(result, count);
    }

    extent(size = 1) {
        this.#c.hexcave_extent(this.#scratch(RESULT), this.#world, size);
        return this.#resultPoints(1)[0];
    }

    centre(tile, size = 1) {
        this.#c.hexcave_centre(this.#scratch(RESULT), this.#world, this.#putTile(FIRST, tile), size);
        return this.#resultPoints(1)[0];
    }

    corners(tile, size = 1) {
        const at = this.#putTile(FIRST, tile);
        return this.#resultPoints(this.#c.hexcave_corners(this.#world, at, size, this.#scratch(RESULT)));
    }

    tileAt([x, y], size = 1) {
        this.#module.doubles(this.#scratch(FIRST), 2).set([x, y]);
        this.#c.hexcave_tile_at(this.#scratch(RESULT), this.#world, this.#scratch(FIRST), size);
        return this.#resultTile();
    }

    moves(layer, from, keys = []) {
        const result = this.#scratch(RESULT);
        const count = this.#c.hexcave_moves(
            this.#world, this.#made(layer), this.#putTile(FIRST, from), keyBits(keys), result);
        return this.#tilesAt(result, count);
    }

    findRoute(layer, from, to, keys = []) {
        return this.#tilesAt(this.#c.hexcave_find_route(
            this.#world, this.#made(layer), this.#putTile(FIRST, from), this.#putTile(SECOND, to),
            keyBits(keys), this.#scratch(COUNT)));
    }

    sight(layer, from, radius = Infinity) {
        const reach = integer(Math.min(radius, this.width + this.height), "a radius");
        return this.#tilesAt(this.#c.hexcave_sight(
            this.#world, this.#made(layer), this.#putTile(FIRST, from), reach, this.#scratch(COUNT)));
    }

    step(layer, steps = 1, player) {
        const address = player ? this.#putTile(FIRST, player.at) : 0;
        if (player) this.#module.integers(address, 3)[2] = keyBits(player.keys ?? []);
        const step = this.#c.hexcave_step(this.#world, this.#made(layer), integer(steps, "steps"), address);
        this.#check(step >= 0);
        if (player) {
            const [col, row, bits] = this.#module.integers(address, 3);
            player.at = [col, row];
            player.keys = [...Array(MOST_LOCKS).keys()].filter((lock) => bits >> lock & 1);
        }
        return step;
    }
}

class Hexcave {
    #module;

    constructor(module) {
        this.#module = module;
        this.version = module.text(module.c.hexcave_version());
        this.presets = {};
        for (let i = 0, name; (name = module.c.hexcave_preset_name(i)); i++)
            this.presets[module.text(name)] = module.text(module.c.hexcave_preset_text(name));
    }

    open(preset, { seed, set = {} } = {}) {
        if (typeof preset !== "string")
            throw new TypeError("a preset is a string: a built-in's name, or YAML");
        const module = this.#module;

        // A string is read as YAML, as it is after --set. JSON is YAML too.
        const changes = Object.entries(set).filter(([, value]) => value !== undefined).map(
            ([key, value]) => `${key}=${typeof value === "object" ? JSON.stringify(value) : value}`);
        return module.withTexts([preset, seedText(seed), ...changes], (presetAt, seedAt, ...changesAt) => {
            const list = module.allocate(4 * (changes.length + 1));
            module.integers(list, changes.length + 1).set([...changesAt, 0]);
            const address = module.c.hexcave_make(presetAt, seedAt, list, module.scratch);
            module.c.free(list);
            if (!address) throw readError(module, module.scratch);
            return new World(module, address);
        });
    }

    generate(preset, options) {
        const world = this.open(preset, options);
        try {
            return world.export(options);
        } finally {
            world.free();
        }
    }

    isWalkable(glyph) {
        return Boolean(this.#module.c.hexcave_is_walkable(glyphCode(glyph)));
    }

    isOpaque(glyph) {
        return Boolean(this.#module.c.hexcave_is_opaque(glyphCode(glyph)));
    }
}

function glyphCode(glyph) {
    return /^[!-~]$/.test(glyph) ? glyph.charCodeAt(0) : 0;
}

export async function load(source = new URL("./hexcave.wasm", import.meta.url)) {
    return new Hexcave(await Module.load(source));
}
