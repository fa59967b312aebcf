// The functions of hexcave.h that take a world. hexcave.d.ts documents them.
// WebAssembly passes and returns each C struct by its address, for which `scratch` has room.
import { choice, glyphCode, HexcaveError, integer, LETTERS, lockOf, number, options, pair } from "./arguments.js";

// These lists are in the order of hexcave.h.
const WITH_NAMES = ["distance", "chamber", "outlines", "mask", "room"];
const THING_TYPES = ["item", "key", "door"];
const AREAS = ["open", "walkable"];
const DIAGONALS = ["both", "one", "always", "never"];
const KIND_FLAGS = ["walkable", "opaque", "glows", "optional", "hidden"];

const RULES = ["keys", "costs", "extraCosts", "blocked", "diagonals", "diagonalCost", "limit"];
const HEADINGS = { n: [0, -1], ne: [1, -1], e: [1, 0], se: [1, 1], s: [0, 1], sw: [-1, 1], w: [-1, 0], nw: [-1, -1] };
const ALL_LAYERS = 0, BIOME_COLOUR = 1 << 24, MOST_COST = 255;
const MESSAGE_OFFSET = 9; // in a hexcave_error, after two integers and a bool
const THING_WORDS = 6; // the size of a hexcave_thing

// Offsets into `scratch`.
const FIRST = 0, SECOND = 16, COUNT = 32, STRUCT = 48, RESULT = 128;

export function readError(module, address) {
    return new HexcaveError(module.text(address + MESSAGE_OFFSET), ...module.integers(address, 2));
}

function pairs(numbers, scale = 1) {
    const result = new Array(numbers.length / 2);
    for (let i = 0; i < result.length; i++) result[i] = [numbers[2 * i] * scale, numbers[2 * i + 1] * scale];
    return result;
}

function colourText(colour) {
    return colour === BIOME_COLOUR ? null : `#${colour.toString(16).padStart(6, "0")}`;
}

function costByte(cost) {
    if (cost === Infinity) return 0;
    if (integer(cost, "a cost") < 0 || cost > MOST_COST) throw new RangeError(`a cost is at most ${MOST_COST}, not ${cost}`);
    return cost;
}

const forgotten = new FinalizationRegistry(({ c, address }) => c.hexcave_free(address));

export class World {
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

    // Passing values

    get #world() {
        if (!this.#address) throw new HexcaveError("this world has been freed");
        return this.#address;
    }

    #check(result) {
        if (!result) throw readError(this.#module, this.#c.hexcave_last_error(this.#world));
        return result >>> 0;
    }

    #made(layer) {
        this.#check(this.#c.hexcave_make_layer(this.#world, integer(layer, "a layer")));
        return layer;
    }

    #scratch(offset) {
        return this.#module.scratch + offset;
    }

    get #count() {
        return this.#module.integers(this.#scratch(COUNT), 1)[0];
    }

    #checkTile(tile) {
        const [col, row] = pair(tile, "a tile");
        if (integer(col, "a column") < 0 || integer(row, "a row") < 0 || col >= this.width || row >= this.height)
            throw new HexcaveError(`[${col}, ${row}] is off the grid, which is ${this.width}x${this.height}`);
        return tile;
    }

    #index(tile) {
        const [col, row] = this.#checkTile(tile);
        return row * this.width + col;
    }

    #putTile(offset, tile) {
        this.#module.integers(this.#scratch(offset), 2).set(this.#checkTile(tile));
        return this.#scratch(offset);
    }

    #putPoint(offset, point) {
        this.#module.doubles(this.#scratch(offset), 2).set(pair(point, "a point"));
        return this.#scratch(offset);
    }

    #tilesAt(address, count = this.#count) {
        return pairs(this.#module.integers(address, 2 * count));
    }

    #resultTile() {
        const [tile] = this.#tilesAt(this.#scratch(RESULT), 1);
        return tile[0] < 0 ? null : tile;
    }

    #resultPoints(count) {
        return pairs(this.#module.doubles(this.#scratch(RESULT), 2 * count));
    }

    #checkPerTile(array, what) {
        if (array?.length !== this.width * this.height)
            throw new TypeError(`${what} must have a number for each of the ${this.width * this.height} tiles`);
        return array;
    }

    // Reading

    #json(layer, given) {
        let bits = 0;
        for (const name of options(given, ["with"]).with ?? []) bits |= 1 << choice(name, WITH_NAMES, "each of with");
        return JSON.parse(this.#module.text(this.#check(this.#c.hexcave_json(this.#world, layer, bits))));
    }

    export(given) {
        return this.#json(ALL_LAYERS, given);
    }

    layer(layer, given) {
        return this.#json(this.#made(layer), given).layers[0];
    }

    notes() {
        const list = this.#c.hexcave_notes(this.#world, this.#scratch(COUNT));
        return Array.from(this.#module.integers(list, this.#count), (note) => this.#module.text(note));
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

    #kinds;
    get kinds() {
        if (this.#kinds) return this.#kinds;
        const module = this.#module, kinds = {};
        for (let i = 0, address; (address = this.#c.hexcave_nth_kind(this.#world, i)); i++) {
            const [name, like, colour, cost] = module.integers(address, 4);
            const [code, ...flags] = module.bytes(address + 16, 1 + KIND_FLAGS.length);
            const glyph = String.fromCharCode(code);
            kinds[glyph] = { name: module.text(name), like: module.text(like), glyph, colour: colourText(colour), cost };
            KIND_FLAGS.forEach((flag, place) => (kinds[glyph][flag] = Boolean(flags[place])));
        }
        return (this.#kinds = kinds);
    }

    #biomes;
    get biomes() {
        if (this.#biomes) return this.#biomes;
        const module = this.#module, biomes = {};
        for (let i = 0, address; (address = this.#c.hexcave_nth_biome(this.#world, i)); i++) {
            const [name, like, pool] = Array.from(module.integers(address, 3), (text) => module.text(text));
            const initial = this.#character(address + 16), colour = colourText(module.integers(address, 4)[3]);
            biomes[initial] = { name, like, pool, initial, colour };
        }
        return (this.#biomes = biomes);
    }

    #character(address) {
        return String.fromCharCode(this.#module.bytes(address, 1)[0]);
    }

    kindAt(layer, tile) {
        return this.kinds[this.#character(this.#c.hexcave_tiles(this.#world, this.#made(layer)) + this.#index(tile))];
    }

    biomeAt(layer, tile) {
        const initials = this.#check(this.#c.hexcave_biomes(this.#world, this.#made(layer)));
        return this.biomes[this.#character(initials + this.#index(tile))];
    }

    #readThing(layer, address) {
        const [, col, row, type, lock] = this.#module.integers(address, THING_WORDS);
        const glyph = this.#character(address + 20);
        const json = this.#c.hexcave_thing_json(this.#world, layer, this.#putTile(FIRST, [col, row]));
        const thing = { ...JSON.parse(this.#module.text(json)), type: THING_TYPES[type], glyph, at: [col, row] };
        return lock < 0 ? thing : { ...thing, letter: LETTERS[lock] };
    }

    things(layer) {
        const first = this.#c.hexcave_things(this.#world, this.#made(layer), this.#scratch(COUNT));
        return Array.from({ length: this.#count }, (_, i) => this.#readThing(layer, first + 4 * THING_WORDS * i));
    }

    thingAt(layer, tile) {
        const address = this.#c.hexcave_thing_at(this.#world, this.#made(layer), this.#putTile(FIRST, tile));
        return address ? this.#readThing(layer, address) : null;
    }

    // Geometry

    isInterior(tile) {
        const [col, row] = pair(tile, "a tile");
        return col > 0 && row > 0 && col < this.width - 1 && row < this.height - 1;
    }

    neighbours(tile) {
        const result = this.#scratch(RESULT);
        const count = this.#c.hexcave_neighbours(this.#world, this.#putTile(FIRST, tile), result);
        return this.#tilesAt(result, count);
    }

    toward(tile, heading) {
        if (typeof heading === "string")
            heading = Object.values(HEADINGS)[choice(heading.toLowerCase(), Object.keys(HEADINGS), "a heading")];
        this.#c.hexcave_toward(this.#scratch(RESULT), this.#world, this.#putTile(FIRST, tile), this.#putPoint(SECOND, heading));
        return this.#resultTile();
    }

    distance(from, to) {
        return this.#c.hexcave_distance(this.#world, this.#putTile(FIRST, from), this.#putTile(SECOND, to));
    }

    line(from, to) {
        return this.#tilesAt(this.#c.hexcave_line(
            this.#world, this.#putTile(FIRST, from), this.#putTile(SECOND, to), this.#scratch(COUNT)));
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

    tileAt(point, size = 1) {
        this.#c.hexcave_tile_at(this.#scratch(RESULT), this.#world, this.#putPoint(FIRST, point), size);
        return this.#resultTile();
    }

    masks(layer) {
        const masks = this.#c.hexcave_masks(this.#world, this.#made(layer));
        return this.#module.bytes(masks, this.width * this.height).slice();
    }

    outlines(layer, given) {
        const { around = "open", size = 1 } = options(given, ["around", "size"]);
        const rings = this.#c.hexcave_outlines(
            this.#world, this.#made(layer), choice(around, AREAS, "around"), this.#scratch(COUNT));
        return this.#tilesAt(rings).map(([points, count]) => pairs(this.#module.doubles(points, 2 * count), size));
    }

    // Moving

    // The letter of each entry of Layer.locks, by layer. Any change to the world empties it.
    #letters = new Map();

    #lockLetters(layer) {
        if (!this.#letters.has(layer)) {
            const things = this.things(layer);
            this.#letters.set(layer, [...LETTERS].flatMap((letter) => {
                const own = things.filter((thing) => thing.letter === letter);
                const keys = own.filter((thing) => thing.type === "key");
                return (keys.length ? keys : own.slice(0, 1)).map(() => letter);
            }));
        }
        return this.#letters.get(layer);
    }

    #keyBits(layer, keys) {
        let bits = 0;
        for (const key of keys) {
            if (typeof key !== "string" && integer(key, "a key") < 0)
                throw new RangeError(`a key is a letter or an index into the layer's locks, not ${key}`);
            const letter = typeof key === "string" ? key : this.#lockLetters(layer)[key];
            if (letter !== undefined) bits |= 1 << lockOf(letter);
        }
        return bits;
    }

    #kindCode(kind) {
        const kinds = Object.values(this.kinds);
        const glyph = Object.hasOwn(this.kinds, kind) ? kind
            : kinds[choice(kind, kinds.map(({ name }) => name), "a kind of tile")].glyph;
        return glyph.charCodeAt(0);
    }

    #putExtraCosts(costs) {
        this.#checkPerTile(costs, "extraCosts");
        return this.#module.putArray(costs instanceof Uint8Array ? costs : Uint8ClampedArray.from(costs));
    }

    // Calls `use` with the address of a hexcave_rules. Keys alone may stand for the rules.
    #withRules(layer, given, use) {
        const module = this.#module;
        const rules = given?.[Symbol.iterator] ? { keys: given } : options(given, RULES);
        return module.withTemporaries(() => {
            const costs = Object.entries(rules.costs ?? {}).flatMap(([kind, cost]) => [this.#kindCode(kind), costByte(cost)]);
            const blocked = [...(rules.blocked ?? [])].flatMap((tile) => [...this.#checkTile(tile)]);
            const words = [
                this.#keyBits(this.#made(layer), rules.keys ?? []),
                costs.length && module.putArray(Uint8Array.from(costs)), costs.length / 2,
                rules.extraCosts ? this.#putExtraCosts(rules.extraCosts) : 0,
                blocked.length && module.putArray(Int32Array.from(blocked)), blocked.length / 2,
                choice(rules.diagonals ?? "both", DIAGONALS, "diagonals"),
            ];
            // To C, a limit of 0 is no limit.
            const limit = number(rules.limit ?? Infinity, "limit") === 0 ? 0.001 : rules.limit ?? 0;
            const address = this.#scratch(STRUCT);
            module.integers(address, words.length).set(words);
            module.floats(address + 4 * words.length, 2).set([number(rules.diagonalCost ?? 0, "diagonalCost"), limit]);
            return use(address);
        });
    }

    moves(layer, from, rules) {
        const result = this.#scratch(RESULT);
        return this.#withRules(layer, rules, (address) => this.#tilesAt(
            result, this.#c.hexcave_moves_with(this.#world, layer, this.#putTile(FIRST, from), address, result)));
    }

    findRoute(layer, from, to, rules) {
        return this.#withRules(layer, rules, (address) => this.#tilesAt(this.#check(this.#c.hexcave_find_route_with(
            this.#world, layer, this.#putTile(FIRST, from), this.#putTile(SECOND, to), address, this.#scratch(COUNT)))));
    }

    #field(write, layer, sources, rules) {
        const list = typeof sources?.[0] === "number" ? [sources] : [...sources];
        const words = new Int32Array(3 * list.length), costs = new Float32Array(words.buffer);
        list.forEach((source, i) => {
            words.set(this.#checkTile(typeof source?.at === "object" ? source.at : source), 3 * i);
            costs[3 * i + 2] = number(source.cost ?? 0, "a source's cost");
        });
        return this.#withRules(layer, rules, (address) => {
            const count = this.width * this.height, field = this.#module.temporary(4 * count);
            this.#check(write(this.#world, layer, this.#module.putArray(words), list.length, address, field));
            return this.#module.floats(field, count).slice();
        });
    }

    field(layer, sources, rules) {
        return this.#field(this.#c.hexcave_field, layer, sources, rules);
    }

    fleeField(layer, sources, rules) {
        return this.#field(this.#c.hexcave_flee_field, layer, sources, rules);
    }

    follow(layer, field, from, rules) {
        const count = this.#checkPerTile(field, "a field").length;
        return this.#withRules(layer, rules, (address) => {
            // Only the costs around the tile are read, so only those are copied.
            const copy = this.#module.temporary(4 * count), costs = this.#module.floats(copy, count);
            for (const [col, row] of [from, ...this.neighbours(from)])
                costs[row * this.width + col] = field[row * this.width + col];
            this.#c.hexcave_follow(this.#scratch(RESULT), this.#world, layer, copy, this.#putTile(FIRST, from), address);
            const next = this.#resultTile();
            this.#check(next ? 1 : 0);
            return next;
        });
    }

    sight(layer, from, radius = Infinity) {
        const reach = integer(Math.min(radius, this.width + this.height), "a radius");
        return this.#tilesAt(this.#c.hexcave_sight(
            this.#world, this.#made(layer), this.#putTile(FIRST, from), reach, this.#scratch(COUNT)));
    }

    // Changing

    setTile(layer, tile, kind) {
        this.#letters.clear();
        this.#check(this.#c.hexcave_set_tile(this.#world, this.#made(layer), this.#putTile(FIRST, tile), this.#kindCode(kind)));
    }

    #putThing({ type = "item", name, glyph = "%", letter, at = [0, 0] }) {
        const isItem = choice(type, THING_TYPES, "a thing's type") === 0;
        if (isItem && typeof name !== "string") throw new TypeError(`an item's name must be a string, not ${name}`);
        const words = [isItem ? this.#module.putText(name) : 0, ...pair(at, "a tile"), THING_TYPES.indexOf(type), isItem ? -1 : lockOf(letter), glyphCode(glyph)];
        this.#module.integers(this.#scratch(STRUCT), THING_WORDS).set(words);
        return this.#scratch(STRUCT);
    }

    setThing(layer, tile, thing) {
        this.#letters.clear();
        this.#module.withTemporaries(() => {
            const address = thing === null ? 0 : this.#putThing(typeof thing === "string" ? { name: thing } : thing);
            this.#check(this.#c.hexcave_set_thing(this.#world, this.#made(layer), this.#putTile(FIRST, tile), address));
        });
    }

    step(layer, steps = 1, player) {
        const held = [...(player?.keys ?? [])], bits = this.#keyBits(this.#made(layer), held);
        const address = player ? this.#putTile(FIRST, player.at) : 0;
        if (player) this.#module.integers(address, 3)[2] = bits;
        const step = this.#c.hexcave_step(this.#world, layer, integer(steps, "steps"), address);
        this.#check(step >= 0);
        this.#letters.clear();
        if (player) {
            const [col, row, now] = this.#module.integers(address, 3);
            const has = (letter) => now >> lockOf(letter) & 1;
            player.at = [col, row];
            player.keys = held.some((key) => typeof key === "string") ? [...LETTERS].filter(has)
                : this.#lockLetters(layer).flatMap((letter, index) => (has(letter) ? [index] : []));
        }
        return step;
    }

    save() {
        return this.#module.text(this.#check(this.#c.hexcave_save(this.#world)));
    }
}
