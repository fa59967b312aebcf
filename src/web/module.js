// Loads the WebAssembly module, and moves values into and out of its memory.
import { EMBEDDED } from "./embedded.js"; // `make wasm` writes it: the module in base 64

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

const SCRATCH_BYTES = 4096; // enough for a hexcave_error, and for the structs of any one call
const WASI_BAD_FILE = 8;

function embeddedBytes() {
    const text = atob(EMBEDDED), bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return bytes;
}

// A page fetches every location. Node reads a path or a file: URL from the disk.
async function read(location) {
    const onDisk = globalThis.process?.versions?.node && !globalThis.location && !/^(https?|data|blob):/i.test(location);
    if (!onDisk) return fetch(location);
    // The name is in a variable, so that bundlers do not look for it when building for browsers.
    const name = "node:fs/promises";
    const { readFile } = await import(/* webpackIgnore: true */ /* @vite-ignore */ name);
    return readFile(/^file:/i.test(location) ? new URL(location) : location);
}

async function compile(source) {
    if (source instanceof WebAssembly.Module) return source;
    const isLocation = typeof source === "string" || source instanceof URL;
    const name = isLocation ? source : source.url || "the WebAssembly module";
    try {
        let code = isLocation ? await read(source) : source;
        if (code.ok === false) throw new Error(`HTTP status ${code.status}`);
        if (code.arrayBuffer) code = await code.arrayBuffer();
        return await WebAssembly.compile(code);
    } catch (cause) {
        throw new Error(`cannot load ${name}: ${cause.message}`, { cause });
    }
}

export class Module {
    #temporaries = [];

    static async load(source) {
        const code = await compile((await source) ?? embeddedBytes());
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
        module.scratch = module.#allocate(SCRATCH_BYTES);
        return module;
    }

    #allocate(size) {
        const address = this.c.malloc(size);
        if (!address) throw new RangeError("hexcave is out of memory");
        return address >>> 0;
    }

    // Calls `work`, and then frees all that it took by the next three methods.
    withTemporaries(work) {
        const before = this.#temporaries.length;
        try {
            return work();
        } finally {
            while (this.#temporaries.length > before) this.c.free(this.#temporaries.pop());
        }
    }

    temporary(size) {
        const address = this.#allocate(size + 1);
        this.#temporaries.push(address);
        return address;
    }

    putArray(array) {
        const address = this.temporary(array.byteLength);
        this.bytes(address, array.byteLength).set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength));
        return address;
    }

    putText(text) {
        if (text.includes("\0")) throw new TypeError("hexcave takes no text with a NUL in it");
        const room = 3 * text.length + 1, address = this.temporary(room); // UTF-8 has at most three bytes to a unit
        encoder.encodeInto(`${text}\0`, this.bytes(address, room));
        return address;
    }

    // These four return views, which are void once the memory grows in the next call.
    bytes(address, count) {
        return new Uint8Array(this.c.memory.buffer, address >>> 0, count);
    }

    integers(address, count) {
        return new Int32Array(this.c.memory.buffer, address >>> 0, count);
    }

    floats(address, count) {
        return new Float32Array(this.c.memory.buffer, address >>> 0, count);
    }

    doubles(address, count) {
        return new Float64Array(this.c.memory.buffer, address >>> 0, count);
    }

    text(address) {
        const rest = this.bytes(address);
        return decoder.decode(rest.subarray(0, rest.indexOf(0)));
    }
}
