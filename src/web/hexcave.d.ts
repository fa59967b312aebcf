/** A column and a row, both from 0, with row 0 on top. */
export type Tile = [col: number, row: number];

/** A place on the map, from its top left corner. */
export type Point = [x: number, y: number];

export type Shape = "pointy" | "flat" | "square";
export type Biome = "lava" | "water" | "moss" | "ice" | "rock";

/** The keys that are held, each as the index of its lock in `Layer.locks`. */
export type Keys = Iterable<number>;

export interface Options {
    /** Any text or whole number. Without one here or in the preset, a random one is picked. */
    seed?: string | number | bigint;
    /** Changes to the preset, such as `{ "grid.shape": "flat" }`. A string is read as YAML. */
    set?: Record<string, string | number | boolean | object | undefined>;
}

export interface ExportOptions {
    /** The numbers to add for each tile. */
    with?: ("distance" | "chamber")[];
}

/** What `hexcave generate -f json` writes. */
export interface Export {
    format: "hexcave/1";
    seed: string;
    shape: Shape;
    width: number;
    height: number;
    offset: "odd-r" | "even-q" | null;
    /** The kind of tile that each glyph stands for. */
    legend: Record<string, string>;
    /** The settings in force. As JSON text they are a preset. */
    settings: Record<string, unknown>;
    layers: Layer[];
}

export interface Layer {
    /** Its number, from 1. */
    layer: number;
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
    locks: { key: Tile | null; doors: Tile[]; letter: string }[];
    things: { name: string; at: Tile }[];
    vaults: { name: string; at: Tile }[];
    chambers: Chamber[];
    /** Each tile's walk from the start, if `with` asked for it. */
    distance?: (number | null)[][];
    /** Each tile's index in `chambers`, if `with` asked for it. */
    chamber?: (number | null)[][];
    metrics: Record<string, number | null>;
}

export interface Chamber {
    centre: Tile;
    size: number;
    biome: Biome;
    distance: number | null;
    neighbours: number[];
}

export interface Player {
    at: Tile;
    keys?: Keys;
}

/**
 * A world whose layers are made when they are first asked for. Layers count from 1. `size` is the
 * distance between the centres of neighbours, and is 1 by default.
 */
export interface World {
    readonly seed: string;
    readonly shape: Shape;
    readonly width: number;
    readonly height: number;
    readonly layerCount: number;

    export(options?: ExportOptions): Export;
    layer(layer: number, options?: ExportOptions): Layer;

    /** These three are quicker than `layer()`, which also measures the layer. */
    tiles(layer: number): string[];
    start(layer: number): Tile | null;
    exit(layer: number): Tile | null;

    /** The neighbours that are on the grid. On squares, those across a side come first. */
    neighbours(tile: Tile): Tile[];
    /** The width and height of the whole map. */
    extent(size?: number): Point;
    centre(tile: Tile, size?: number): Point;
    /** The corners of a tile, clockwise. */
    corners(tile: Tile, size?: number): Point[];
    tileAt(point: Point, size?: number): Tile | null;

    /** The neighbours to which one can move. */
    moves(layer: number, from: Tile, keys?: Keys): Tile[];
    /** A shortest way, with both ends. It is empty if there is none. */
    findRoute(layer: number, from: Tile, to: Tile, keys?: Keys): Tile[];
    /** The tiles that can be seen, walls included. By default there is no limit to the radius. */
    sight(layer: number, from: Tile, radius?: number): Tile[];

    /**
     * Takes the layer's last algorithm on by one step or by `steps`, which may be negative, and
     * returns the step that it is then at. With a player, the exit stays where it is and can still
     * be reached, to which end the player's `at` and `keys` may be replaced.
     */
    step(layer: number, steps?: number, player?: Player): number;

    /** Releases the world's memory now. Otherwise the garbage collector does so in time. */
    free(): void;
}

export interface Hexcave {
    readonly version: string;
    /** The YAML of each built-in preset, by its name. */
    readonly presets: Record<string, string>;

    /** Makes every layer of a preset, which is a built-in's name or YAML. */
    generate(preset: string, options?: Options & ExportOptions): Export;
    /** Reads and checks a preset, but makes no layer yet. */
    open(preset: string, options?: Options): World;

    /** What a glyph in `tiles` means. A door is walkable, though it may be locked. */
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
 * Loads the generator. By default `hexcave.wasm` is taken from beside this package's code; `source`
 * may be its URL, its bytes, or a compiled `WebAssembly.Module`.
 */
export function load(source?: string | object): Promise<Hexcave>;
