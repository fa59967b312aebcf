// Checks what a caller gives, since WebAssembly would silently turn any value into some integer.

export class HexcaveError extends Error {
    name = "HexcaveError";

    constructor(message, line = 0, column = 0) {
        super(message);
        this.line = line;
        this.column = column;
    }
}

export const LETTERS = "abcdefgh";

export function integer(value, what) {
    if (value !== (value | 0)) throw new TypeError(`${what} must be a 32-bit integer, not ${value}`);
    return value;
}

export function number(value, what) {
    if (typeof value !== "number") throw new TypeError(`${what} must be a number, not ${value}`);
    return value;
}

export function pair(value, what) {
    if (value?.length !== 2) throw new TypeError(`${what} must be an array of two numbers, not ${JSON.stringify(value)}`);
    return value;
}

function inWords(names) {
    return `${names.slice(0, -1).join(", ")}${names.length > 1 ? " or " : ""}${names.at(-1)}`;
}

// Returns the index of a name.
export function choice(name, names, what) {
    if (!names.includes(name)) throw new TypeError(`${what} is ${inWords(names)}, not ${name}`);
    return names.indexOf(name);
}

// Returns an object of options, once it is sure that no option is misplaced or misspelt.
export function options(given = {}, names) {
    if (Object.prototype.toString.call(given) !== "[object Object]")
        throw new TypeError(`the options must be an object with ${inWords(names)}, not ${given}`);
    for (const name of Object.keys(given)) choice(name, names, "an option");
    return given;
}

export function seedText(seed) {
    if (typeof seed === "number" && !Number.isSafeInteger(seed))
        throw new TypeError(`the seed ${seed} is not exact as a number; give it as a string`);
    choice(typeof seed, ["string", "number", "bigint"], "a seed's type");
    return String(seed);
}

// Returns the number of a lock for its letter, in either case.
export function lockOf(letter) {
    return choice(letter?.toLowerCase?.(), [...LETTERS], "a lock's letter");
}

export function glyphCode(glyph) {
    return /^[!-~]$/.test(glyph) ? glyph.charCodeAt(0) : 0;
}
