// hexcave for JavaScript. hexcave.d.ts documents it.
import { glyphCode, HexcaveError, options, seedText } from "./arguments.js";
import { Module } from "./module.js";
import { readError, World } from "./world.js";

class Hexcave {
    #module;

    constructor(module) {
        this.#module = module;
        this.version = module.text(module.c.hexcave_version());
        this.presets = {};
        for (let i = 0, name; (name = module.c.hexcave_preset_name(i)); i++)
            this.presets[module.text(name)] = module.text(module.c.hexcave_preset_text(name));
    }

    open(preset, given) {
        if (typeof preset !== "string")
            throw new TypeError("a preset is a string: a built-in's name, YAML, or what save() gave");
        const { seed, set = {} } = options(given, ["seed", "set"]), module = this.#module;
        if (typeof set !== "object" || Array.isArray(set))
            throw new TypeError('set is an object of settings, such as { "grid.shape": "flat" }');

        // A string is read as YAML, as it is after --set. JSON is YAML too.
        const changes = Object.entries(set).filter(([, value]) => value !== undefined).map(
            ([key, value]) => `${key}=${typeof value === "object" ? JSON.stringify(value) : value}`);
        return module.withTemporaries(() => {
            const texts = [...changes.map((change) => module.putText(change)), 0], list = module.temporary(4 * texts.length);
            module.integers(list, texts.length).set(texts);
            const seedAt = seed === undefined || seed === null ? 0 : module.putText(seedText(seed));
            const address = module.c.hexcave_make(module.putText(preset), seedAt, list, module.scratch);
            if (!address) throw readError(module, module.scratch);
            return new World(module, address);
        });
    }

    generate(preset, given) {
        const { with: names, ...rest } = options(given, ["seed", "set", "with"]);
        const world = this.open(preset, rest);
        try {
            return Object.defineProperty(world.export({ with: names }), "notes", { value: world.notes() });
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

async function load(source) {
    return new Hexcave(await Module.load(source));
}

export { HexcaveError, load };
