// Loads the WebAssembly module, and moves values into and out of its memory.

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

const SCRATCH_BYTES = 4096; // enough for a hexcave_error, and for the structs of any one call
const WASI_BAD_FILE = 8;

async function compile(source) {
    if (source instanceof WebAssembly.Module) return source;
    if (source instanceof URL && source.protocol === "file:") {
        // The name is in a variable, so that bundlers do not look for it when building for browsers.
        const name = "node:fs/promises";
        const { readFile } = await import(/* webpackIgnore: true */ /* @vite-ignore */ name);
        source = await readFile(source);
    } else if (source instanceof URL || typeof source === "string") {
        const response = await fetch(source);
        if (!response.ok) throw new Error(`cannot load ${source}: HTTP status ${response.status}`);
        source = await response.arrayBuffer();
    }
    return WebAssembly.compile(source);
}

export class Module {
    static async load(source) {
        const code = await compile(source);
        const module = new Module();

        // Only a random seed needs the system. The C library also names file calls, but makes none.
        const system = {};
        for (const { name } of WebAssembly.Module.imports(code)) system[name] = () => WASI_BAD_FILE;
        system.random_get = (address, size) => {
            crypto.getRandomValues(module.bytes(address, size));
            return 0;
        };
        const instance = await WebAssembly.instantiate(code, { wasi_snapshot_preview1: system });
        module.c = instance.exports;
        module.c._initialize();
        module.scratch = module.allocate(SCRATCH_BYTES);
        return module;
    }

    allocate(size) {
        const address = this.c.malloc(size);
        if (!address) throw new RangeError("hexcave is out of memory");
        return address >>> 0;
    }

    // These three return views, which are void once the memory grows in the next call.
    bytes(address, count) {
        return new Uint8Array(this.c.memory.buffer, address >>> 0, count);
    }

    integers(address, count) {
        return new Int32Array(this.c.memory.buffer, address >>> 0, count);
    }

    doubles(address, count) {
        return new Float64Array(this.c.memory.buffer, address >>> 0, count);
    }

    text(address) {
        const rest = this.bytes(address);
        return decoder.decode(rest.subarray(0, rest.indexOf(0)));
    }

    // Calls `use` with the address of a copy of each text, or with 0 for each that is undefined.
    withTexts(texts, use) {
        const addresses = [];
        try {
            for (const text of texts) addresses.push(text === undefined ? 0 : this.#copy(text));
            return use(...addresses);
        } finally {
            for (const address of addresses) this.c.free(address);
        }
    }

    #copy(text) {
        if (text.includes("\0")) throw new TypeError("hexcave takes no text with a NUL in it");
        const bytes = encoder.encode(text + "\0");
        const address = this.allocate(bytes.length);
        this.bytes(address, bytes.length).set(bytes);
        return address;
    }
}
