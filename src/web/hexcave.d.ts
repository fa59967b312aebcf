/** A column and a row, both from 0, with row 0 on top. */
export type Tile = [col: number, row: number];

/** A place on the map, from its top left corner. */
export type Point = [x: number, y: number];

/** A tile or a point as an argument, which is only read. */
export type Pair = readonly [number, number];

export type Shape = "pointy" | "flat" | "square";

/** A biome's name. A preset may add its own. */
export type Biome = "lava" | "water" | "moss" | "ice" | "rock" | (string & {});

/**
 * The keys that are held, each as the index of its lock in `Layer.locks` or as that lock's letter.
 * A game that removes locks should use letters, which never change.
 */
export type Keys = Iterable<number | string>;

export interface Options {
    /** Any text or whole number. Without one here or in the preset, a random one is picked. */
    seed?: string | number | bigint;
    /** Changes to the preset, such as `{ "grid.shape": "flat" }`. A string is read as YAML. */
    set?: Record<string, string | number | boolean | object | undefined>;
}

export interface ExportOptions {
    /** What to add to each layer. */
    with?: readonly ("distance" | "chamber" | "outlines" | "mask" | "room")[];
}

/** What `hexcave generate -f json` writes. */
export interface Export {
    format: "hexcave/1";
    /** The version of hexcave that made it, as in "hexcave 0.3.0". */
    generator: string;
    seed: string;
    shape: Shape;
    width: number;
    height: number;
    offset: "odd-r" | "even-q" | null;
    /** The kind of tile that each glyph stands for. */
    legend: Record<string, string>;
    kinds: Record<string, Omit<Kind, "glyph">>;
    /** The biome that each initial stands for. */
    biome_legend: Record<string, Biome>;
    /** The settings in force. As JSON text they are a preset. */
    settings: Record<string, unknown>;
    layers: Layer[];
}

export interface Layer {
    /** Its number, from 1. */
    layer: number;
    name: string | null;
    algorithm: string[];
    /** A string for each row, with a glyph for each tile. */
    tiles: string[];
    /** Likewise, with the initial of each tile's biome. */
    biomes: string[];
    heights: number[][];
    start: Tile | null;
    exit: Tile | null;
    goal: "exit" | "treasure";
    /** The way from the start to the exit, which fetches the keys in order. */
    route: Tile[];
    /** A lock with `lever` is a gate, and its `key` is the lever that opens it. */
    locks: { key: Tile | null; doors: Tile[]; letter: string; lever?: true }[];
    things: ThingFacts[];
    vaults: { name: string; at: Tile; turn: number; tiles: Tile[] }[];
    /** The plan of a layer that was made by `flow`. A link has two indices into `rooms`. */
    rooms?: { path: string; centre: Tile }[];
    links?: { rooms: [number, number]; kind: "open" | "door" | "lock" | "secret" | "gate" | "view"; at: Tile }[];
    chambers: Chamber[];
    /** Each tile's walk from the start, if `with` asked for it. */
    distance?: (number | null)[][];
    /** Each tile's index in `chambers`, if `with` asked for it. */
    chamber?: (number | null)[][];
    /** Each tile's index in `rooms`, if `with` asked for it. */
    room?: (number | null)[][];
    /** What `World.masks()` and `World.outlines()` give, if `with` asked for them. */
    mask?: number[][];
    outlines?: Point[][];
    metrics: Record<string, number | null>;
}

export interface ThingFacts {
    name: string;
    at: Tile;
    /** A number that it shares with the things that were placed with it. */
    group?: number;
    /** The name of the vault that it lies in. */
    vault?: string;
    /** Whatever the preset gave it as `data`. */
    data?: any;
}

export interface Chamber {
    centre: Tile;
    size: number;
    biome: Biome;
    distance: number | null;
    neighbours: number[];
}

/** A kind of tile. */
export interface Kind {
    name: string;
    /** The name of the built-in kind that it is treated as. */
    like: string;
    glyph: string;
    /** As "#rrggbb", or null if it takes the colour of its biome. */
    colour: string | null;
    /** The cost of a move onto it. */
    cost: number;
    walkable: boolean;
    opaque: boolean;
    glows: boolean;
    /** No way that the level guarantees crosses it. */
    optional: boolean;
    /** It looks like wall, and no move enters it unless the rules give it a cost. */
    hidden: boolean;
}

export interface BiomeInfo {
    name: Biome;
    like: Biome;
    initial: string;
    colour: string;
    /** The name of the kind that fills its pools. */
    pool: string;
}

export type Thing = ThingFacts & { glyph: string } & (
    | { type: "item" }
    | { type: "key" | "door"; letter: string }
);

/** An item's name, an item, a key, or the lock on a door. A `Thing` will do. */
export type NewThing =
    | string
    | { type?: "item"; name: string; glyph?: string }
    | { type: "key" | "door"; letter: string };

/** How someone moves. By default that is a walker with no keys. */
export interface Rules {
    keys?: Keys;
    /**
     * What a move onto a kind costs, by its name or its glyph, from 1 to 255. Any kind that has a
     * cost here can be entered, and one that has 0 or Infinity cannot.
     */
    costs?: Readonly<Record<string, number>>;
    /** Whole numbers to add to those costs, by `row * width + col`. A sum stops at 255. */
    extraCosts?: ArrayLike<number>;
    /** These tiles count as wall, except at the ends of a route. */
    blocked?: Iterable<Pair>;
    /**
     * On squares, a diagonal move passes between two tiles. By default "both" must be open; or
     * "one" of them, or it is "always" or "never" allowed.
     */
    diagonals?: "both" | "one" | "always" | "never";
    /** How many times as much a diagonal move costs, from 1 to 2. By default it is 1.414. */
    diagonalCost?: number;
    /** A field leaves out the tiles that cost more than this. */
    limit?: number;
}

/** One tile or several. A source with a lower `cost` draws followers from further away. */
export type Sources = Pair | Iterable<Pair | { at: Pair; cost?: number }>;

export type Heading = "n" | "ne" | "e" | "se" | "s" | "sw" | "w" | "nw" | Pair;

export interface Player {
    at: Tile;
    keys?: Keys;
}

/**
 * A world whose layers are made when they are first asked for. Layers count from 1. `size` is the
 * distance between the centres of neighbours, and is 1 by default. An array with a number for each
 * tile is indexed by `row * width + col`.
 */
export interface World {
    readonly seed: string;
    readonly shape: Shape;
    readonly width: number;
    readonly height: number;
    readonly layerCount: number;
    /** The kinds of tile by glyph and the biomes by initial, the preset's own included. */
    readonly kinds: Readonly<Record<string, Kind>>;
    readonly biomes: Readonly<Record<string, BiomeInfo>>;

    export(options?: ExportOptions): Export;
    layer(layer: number, options?: ExportOptions): Layer;
    /** What the preset's author should hear about the layers made so far, such as things that did not fit. */
    notes(): string[];

    /** These are quicker than `layer()`, which also measures the layer. */
    tiles(layer: number): string[];
    start(layer: number): Tile | null;
    exit(layer: number): Tile | null;
    things(layer: number): Thing[];
    kindAt(layer: number, tile: Pair): Kind;
    biomeAt(layer: number, tile: Pair): BiomeInfo;
    thingAt(layer: number, tile: Pair): Thing | null;

    /** Whether a tile lies inside the outer ring of wall, and so can be changed. */
    isInterior(tile: Pair): boolean;
    /** The neighbours that are on the grid. On squares, those across a side come first. */
    neighbours(tile: Pair): Tile[];
    /**
     * The neighbour that lies most nearly along a heading, such as "n" or [0, -1], or null if that
     * is off the grid. Of two that tie, it is the one in the same column or row.
     */
    toward(tile: Pair, heading: Heading): Tile | null;
    /** The fewest moves between two tiles if there were no walls. */
    distance(from: Pair, to: Pair): number;
    /** The straight line of those moves, with both ends. It has the same tiles from either end. */
    line(from: Pair, to: Pair): Tile[];
    /** The width and height of the whole map. */
    extent(size?: number): Point;
    centre(tile: Pair, size?: number): Point;
    /** The corners of a tile, clockwise. */
    corners(tile: Pair, size?: number): Point[];
    tileAt(point: Pair, size?: number): Tile | null;
    /** For each tile, a bit for each neighbour that is wall, clockwise from north or north-east. */
    masks(layer: number): Uint8Array;
    /**
     * Closed rings that run clockwise around the tiles that are not wall, or around the walkable
     * ones, and anticlockwise around their holes. The first point is not repeated.
     */
    outlines(layer: number, options?: { around?: "open" | "walkable"; size?: number }): Point[][];

    /** The neighbours to which one can move. */
    moves(layer: number, from: Pair, rules?: Rules | Keys): Tile[];
    /** A cheapest way, with both ends. It is empty if there is none. */
    findRoute(layer: number, from: Pair, to: Pair, rules?: Rules | Keys): Tile[];
    /** For each tile, the cost of the cheapest way to it from any source, or Infinity. */
    field(layer: number, sources: Sources, rules?: Rules | Keys): Float32Array;
    /** A field that leads away from the sources, and out of dead ends. */
    fleeField(layer: number, sources: Sources, rules?: Rules | Keys): Float32Array;
    /** The best move down a field, or the same tile if no move leads lower. */
    follow(layer: number, field: ArrayLike<number>, from: Pair, rules?: Rules | Keys): Tile;
    /** The tiles that can be seen, walls included. By default there is no limit to the radius. */
    sight(layer: number, from: Pair, radius?: number): Tile[];

    /**
     * Gives one tile inside the outer ring a kind, by its name or its glyph. A thing goes if its
     * tile can no longer hold it. Nothing else changes, so the exit may be cut off.
     */
    setTile(layer: number, tile: Pair, kind: string): void;
    /**
     * Puts a thing on a walkable tile, in place of any other, or with null clears the tile. No
     * thing can lie on the start or the exit. To move an item with its group and data, set the new
     * tile and then clear the old.
     */
    setThing(layer: number, tile: Pair, thing: NewThing | null): void;

    /**
     * Takes the layer's last algorithm on by one step or by `steps`, which may be negative, and
     * returns the step that it is then at. With a player, the exit stays where it is and can still
     * be reached, to which end the player's `at` and `keys` may be replaced.
     */
    step(layer: number, steps?: number, player?: Player): number;

    /** The world with all its changes, as a saved map. `open()` and the program both take it. */
    save(): string;

    /** Releases the world's memory now. Otherwise the garbage collector does so in time. */
    free(): void;
}

export interface Hexcave {
    readonly version: string;
    /** The YAML of each built-in preset, by its name. */
    readonly presets: Record<string, string>;

    /** Makes every layer of a preset, which is a built-in's name or YAML. */
    generate(preset: string, options?: Options & ExportOptions): Export & { readonly notes: string[] };
    /** Reads and checks a preset, but makes no layer yet. It also opens what `save()` gave. */
    open(preset: string, options?: Options): World;

    /** What a built-in glyph means; `World.kinds` has them all. A locked door is walkable too. */
    isWalkable(glyph: string): boolean;
    isOpaque(glyph: string): boolean;
}

/** A mistake in a preset, or a layer that cannot be made. */
export class HexcaveError extends Error {
    /** The place of the first mistake in the preset, from 1; 0 if it lies elsewhere. */
    readonly line: number;
    readonly column: number;
}

/**
 * Loads the generator, which is embedded in this package's code. To use the package's separate
 * `hexcave.wasm` instead, give its URL or path, a `Response`, its bytes or a `WebAssembly.Module`.
 */
export function load(source?: string | object): Promise<Hexcave>;
