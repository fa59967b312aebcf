// Draws the game of cave.html. Its unit is one tile, and every shape comes from the hexcave world.
"use strict";

const DARK = "#0a0a0f", REMEMBERED = 0.42, EFFECT_MS = 420;
const LOCK_COLOURS = { a: "#ff7ad9", b: "#58d6ff", c: "#9dff6b", d: "#ffa94d", e: "#b79bff", f: "#ff6b6b", g: "#fff36b", h: "#fff" };
const EFFECT_COLOURS = { hit: "#ff4040", blast: "#ffc060", find: "#fff6c8" };

// Each picture is a list of [colour, path], on a square from -10 to 10. A null colour is the caller's.
const disc = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const PICTURES = {
    you: [["#3f6fd8", "M-6 9L-4-1H4L6 9Z"], ["#ffdfb8", disc(0, -4, 4)], ["#2c4fa3", "M-5-4L0-11L5-4Q0-7-5-4"],
        ["#8a5a2b", "M6-2H8L7 6H6Z"], ["#ffcf4a", "M7-9Q11-3 7-2Q3-3 7-9"]],
    rat: [["#e0a0a0", "M6 3Q11 3 9-4Q13 5 6 5Z"], ["#b9aca4", "M-10 3Q-4-6 2-5Q8-4 7 5H-6Z"], ["#e0a0a0", disc(-3, -4, 2)], ["#e11", disc(-5.5, 1, 1)]],
    bat: [["#b184e8", "M0-2L2-6L3-2Q7-7 11-3Q8-2 8 2Q5 0 4 4Q2 2 0 6Q-2 2-4 4Q-5 0-8 2Q-8-2-11-3Q-7-7-3-2L-2-6Z"],
        ["#fff", disc(-1.2, 0, 0.8) + disc(1.2, 0, 0.8)]],
    beast: [["#d9483b", "M-8-9L-4-4H4L8-9Q11 9 0 9Q-11 9-8-9"], ["#ffe66b", "M-6-1L-1 1L-5 3ZM6-1L1 1L5 3Z"], ["#fff", "M-3 5H3L2 8L0 6L-2 8Z"]],
    loot: [["#e8a51f", disc(-3, 3, 4.5) + disc(4, 3, 4.5)], ["#ffd95a", disc(0, -2, 5)]],
    gem: [[null, "M-4-6H4L8-1L0 8L-8-1Z"], ["#ffffff70", "M-4-6H4L3-1H-3Z"], ["#00000030", "M3-1H8L0 8Z"]],
    potion: [["#cfe6f2", "M-2-7H2V-2A6 6 0 1 1-2-2Z"], ["#ee3d66", "M-5 3H5A5 5 0 0 1-5 3"], ["#9a6a35", "M-2.5-9H2.5V-6H-2.5Z"]],
    key: [[null, `${disc(-5, 0, 4.5)}M-2-1.3H9V5H6.5V1.3H5V4H3V1.3H-2Z`], [DARK, disc(-5, 0, 1.6)]],
    lock: [["#d8d8e0", "M-5 0V-4A5 5 0 0 1 5-4V0H3V-4A3 3 0 0 0-3-4V0Z"], [null, "M-7-2H7V8H-7Z"], [DARK, `${disc(0, 2, 1.7)}M-.8 2H.8V6H-.8Z`]],
    door: [["#c98543", "M-6 8V-3A6 6 0 0 1 6-3V8Z"], ["#6b3c15", `M-2.4-8H-1.6V8H-2.4ZM1.6-8H2.4V8H1.6Z${disc(4, 1, 1)}`]],
    stairs: [[DARK, "M-8-8H8V8H-8Z"], ["#ffd95a", "M-7-7H7V-4H-7Z"], ["#d9a93a", "M-5.5-2.8H5.5V0H-5.5Z"], ["#a57c26", "M-4 1.2H4V3.6H-4Z"], ["#6b4f16", "M-2.5 4.8H2.5V7H-2.5Z"]],
    treasure: [["#9a5a22", "M-8 7V-2Q-8-7 0-7Q8-7 8-2V7Z"], ["#ffd95a", "M-8-1H8V1H-8ZM-2-2H2V4H-2Z"]],
    heart: [[null, "M0 8Q-9 1-8-4Q-5-10 0-4Q5-10 8-4Q9 1 0 8"]],
    bomb: [["#8b90a6", `${disc(-1, 2, 6.5)}M1-5L4-7L6-4L3-2Z`], ["#ffb13d", disc(7, -7, 2)]],
};

// Marks on the ground, by the built-in kind that a tile is like.
const RIPPLES = "M-7-2Q-3.5-5 0-2Q3.5 1 7-2V-1Q3.5 2 0-1Q-3.5-4-7-1Z";
const TEXTURES = {
    water: [["#9fd4ff70", RIPPLES]],
    shallows: [["#d8f2ff60", RIPPLES]],
    lava: [["#ffe08aa0", disc(-3, 2, 1.8) + disc(3, -3, 1.2) + disc(4, 4, 0.8)]],
    chasm: [["#b48cff80", "M-5-5L0-1L5-5V-3.5L0 .5L-5-3.5ZM-3 1L0 3.5L3 1V2.5L0 5L-3 2.5Z"]],
    bridge: [["#3a220c90", "M-8-5H8V-4H-8ZM-9-.5H9V.5H-9ZM-8 4H8V5H-8Z"]],
    tunnel: [["#00000030", disc(-4, 3, 1.1) + disc(3, -3, 1.4) + disc(4, 5, 0.8)]],
    door: PICTURES.door,
};

const paths = new Map();

function paint(pen, picture, [x, y], size, colour, outlined = true) {
    pen.save();
    pen.transform(size / 20, 0, 0, size / 20, x, y);
    for (const [, path] of picture) if (!paths.has(path)) paths.set(path, new Path2D(path));
    Object.assign(pen, { strokeStyle: "#0a0a0fd0", lineWidth: 2.2, lineJoin: "round" });
    if (outlined) for (const [, path] of picture) pen.stroke(paths.get(path));
    for (const [own, path] of picture) {
        pen.fillStyle = own ?? colour;
        pen.fill(paths.get(path));
    }
    pen.restore();
}

function polygon(points, path = new Path2D()) {
    points.forEach((point, i) => (i ? path.lineTo(...point) : path.moveTo(...point)));
    path.closePath();
    return path;
}

function shade(colour, amount) {
    const parts = colour.match(/\w\w/g).map((part) => Math.min(parseInt(part, 16) * amount, 255) | 0);
    return `rgb(${parts})`;
}

// A kind with no colour of its own takes its biome's, and a tunnel is dug through the biome's rock.
function groundColour(kind, biome, variation = 1) {
    if (kind.name === "tunnel") return shade(biome.colour, 0.95 * variation);
    const amount = kind.like === "wall" ? (kind.colour ? 0.9 : 0.48) : kind.like === "door" ? 0.6 : kind.colour ? 1 : 1.15;
    return shade(kind.colour ?? biome.colour, amount * variation);
}

function pictureOf(thing) {
    if (thing.type !== "item") return [thing.type === "key" ? PICTURES.key : PICTURES.lock, LOCK_COLOURS[thing.letter]];
    if (thing.glyph === "!") return [PICTURES.potion];
    if (/gold|chest/.test(thing.name)) return [PICTURES.loot];
    return [PICTURES.gem, `hsl(${[...thing.name].reduce((hue, letter) => (hue * 31 + letter.codePointAt(0)) % 360, 0)} 80% 62%)`];
}

// Returns a small canvas for the legend or the pack. `ground` is a colour to lay under the picture.
function icon(picture, colour, ground) {
    const canvas = Object.assign(document.createElement("canvas"), { width: 64, height: 64 }), pen = canvas.getContext("2d");
    if (ground) {
        pen.fillStyle = ground;
        pen.roundRect(4, 4, 56, 56, 10);
        pen.fill();
    }
    paint(pen, picture ?? [], [32, 32], 52, colour, !ground);
    return canvas;
}

class View {
    overview = false;
    way = []; // the tiles to mark, as the way that a click would take

    #tiles = new Map(); // by tile: its shape and colour, and how brightly it is lit just now
    #places = new WeakMap(); // by the player, a creature or the camera: where it is shown just now
    #effects = [];
    #outline;
    #shore;
    #layer;
    #zoom = 0;
    #frame;
    #drawnAt = 0;

    constructor(canvas) {
        this.canvas = canvas;
        this.pen = canvas.getContext("2d");
        new ResizeObserver(() => this.redraw()).observe(canvas);
    }

    show(game) {
        const events = game.events.splice(0);
        if (game !== this.game || game.state.layer !== this.#layer) {
            [this.#tiles, this.#places, this.#effects, this.#outline] = [new Map(), new WeakMap(), [], null];
            [this.game, this.#layer] = [game, game.state.layer];
        }
        if (!this.#outline || events.some(({ type }) => type === "change"))
            [this.#outline, this.#shore] = ["open", "walkable"].map((around) =>
                game.world.outlines(this.#layer, { around }).reduce((path, ring) => polygon(ring, path), new Path2D()));
        for (const [name, tile] of game.seen) if (game.lit.has(name) || !this.#tiles.has(name)) this.#notice(name, tile);
        this.#effects.push(...events.filter(({ type }) => EFFECT_COLOURS[type]).map((event) => ({ ...event, began: performance.now() })));
        this.redraw();
    }

    #notice(name, tile) {
        const { world } = this.game, kind = world.kindAt(this.#layer, tile);
        const variation = 0.94 + ((tile[0] * 7919 + tile[1] * tile[1] * 104729 + tile[0] * tile[1]) % 13) / 100;
        const shown = this.#tiles.get(name) ?? { tile, centre: world.centre(tile), shape: polygon(world.corners(tile)), light: 0 };
        this.#tiles.set(name, Object.assign(shown, {
            kind, variation, colour: groundColour(kind, world.biomeAt(this.#layer, tile), variation), thing: world.thingAt(this.#layer, tile),
        }));
    }

    // Returns the tile under a pointer's event, or null.
    tileUnder({ offsetX, offsetY }) {
        const { x, y } = this.#toScreen().inverse().transformPoint({ x: offsetX, y: offsetY });
        return this.game.world.tileAt([x, y]);
    }

    // Returns where a tile's centre is on the canvas.
    screenPoint(tile) {
        const [x, y] = this.game.world.centre(tile);
        return this.#toScreen().transformPoint({ x, y });
    }

    #toScreen() {
        const [x, y] = this.#places.get(this) ?? [0, 0], { clientWidth, clientHeight } = this.canvas;
        return new DOMMatrix().translate(clientWidth / 2, clientHeight / 2).scale(this.#zoom).translate(-x, -y);
    }

    get isStill() {
        return !this.#frame;
    }

    redraw() {
        if (this.game) this.#frame ??= requestAnimationFrame((now) => this.#draw(now));
    }

    // Moves a number toward its target, and asks for another frame until it is there.
    #ease(value, target, speed) {
        if (Math.abs(target - value) < 0.004 || matchMedia("(prefers-reduced-motion)").matches) return target;
        this.redraw();
        return value + (target - value) * (1 - Math.exp(-this.elapsed * speed));
    }

    #glide(owner, target, speed) {
        const place = (this.#places.get(owner) ?? target).map((value, i) => this.#ease(value, target[i], speed));
        this.#places.set(owner, place);
        return place;
    }

    #aimCamera() {
        const { canvas, pen, game: { world, state } } = this, { clientWidth: width, clientHeight: height } = canvas;
        const [across, down] = world.extent();
        const zoom = this.overview ? Math.min((width - 16) / across, (height - 170) / down) : Math.max(Math.min(width, height) / 19, 34);
        this.#zoom = this.#ease(this.#zoom || zoom, zoom, 12);
        this.#glide(this, this.overview ? [across / 2, down / 2] : world.centre(state.at), this.overview ? 12 : 7);
        const size = [width, height].map((side) => Math.round(side * devicePixelRatio));
        if (!same(size, [canvas.width, canvas.height])) [canvas.width, canvas.height] = size;
        pen.resetTransform();
        pen.fillStyle = DARK;
        pen.fillRect(0, 0, ...size);
        pen.setTransform(new DOMMatrix().scale(devicePixelRatio).multiply(this.#toScreen()));
    }

    #draw(now) {
        this.#frame = null;
        this.elapsed = Math.min(now - this.#drawnAt, 50) / 1000;
        this.#drawnAt = now;
        this.#aimCamera();
        const [x, y] = this.#places.get(this), [across, down] = [this.canvas.clientWidth, this.canvas.clientHeight].map((side) => side / 2 / this.#zoom + 1);
        const tiles = [...this.#tiles.values()].filter(({ centre }) => Math.abs(centre[0] - x) < across && Math.abs(centre[1] - y) < down);
        const player = this.#glide(this.game.state, this.game.world.centre(this.game.state.at), 22);
        this.#drawGround(tiles);
        this.#drawLight(tiles, player);
        this.#drawThings(tiles);
        this.#drawActors(player);
        this.#drawEffects(now);
    }

    #fill({ shape }, colour) {
        const { pen } = this;
        Object.assign(pen, { fillStyle: colour, strokeStyle: colour, lineWidth: 1 / this.#zoom });
        pen.fill(shape);
        pen.stroke(shape);
    }

    // The rock casts a shadow on the ground, and catches the light along its edge.
    #drawGround(tiles) {
        const { pen } = this, known = new Path2D();
        for (const { shape } of tiles) known.addPath(shape);
        pen.save();
        pen.clip(known);
        for (const tile of tiles) this.#fill(tile, tile.colour);
        for (const { kind, centre, shape, variation } of tiles) {
            Object.assign(pen, { strokeStyle: "#00000016", lineWidth: 0.03 });
            if (kind.walkable) pen.stroke(shape);
            if (TEXTURES[kind.like]) paint(pen, TEXTURES[kind.like], centre, kind.walkable ? 0.9 : 0.85 * variation ** 4, null, false);
        }
        Object.assign(pen, { lineJoin: "round", strokeStyle: "#00000060", lineWidth: 0.09 });
        pen.stroke(this.#shore);
        for (const [strokeStyle, lineWidth] of [["#00000024", 0.5], ["#00000038", 0.28], ["#00000070", 0.14], ["#f5e6c888", 0.05]]) {
            Object.assign(pen, { strokeStyle, lineWidth });
            pen.stroke(this.#outline);
        }
        pen.restore();
    }

    #drawLight(tiles, player) {
        const { pen, game } = this, flame = pen.createRadialGradient(...player, 0, ...player, TORCH);
        flame.addColorStop(0, "#ffd9a080");
        flame.addColorStop(1, "#ffd9a000");
        pen.save();
        Object.assign(pen, { globalCompositeOperation: "overlay", fillStyle: flame });
        for (const { tile, shape } of tiles) if (game.lit.has(String(tile))) pen.fill(shape);
        pen.restore();
        for (const shown of tiles) {
            const lit = game.lit.has(String(shown.tile)) ? 1 - 0.4 * (game.world.distance(shown.tile, game.state.at) / TORCH) ** 2 : 0;
            shown.light = this.#ease(shown.light, Math.max(lit, shown.kind.glows ? 0.85 : this.overview ? 0.7 : REMEMBERED), 14);
            pen.fillStyle = `rgb(10 10 22 / ${1 - shown.light})`;
            pen.fill(shown.shape);
        }
    }

    #drawThings(tiles) {
        const { pen, game: { world, state, seen } } = this, size = Math.max(0.74, 13 / this.#zoom);
        pen.fillStyle = "#fff6d8b0";
        for (const tile of this.way) pen.fill(new Path2D(disc(...world.centre(tile), 0.07)));
        if (seen.has(String(state.exit)))
            paint(pen, state.goal === "treasure" ? PICTURES.treasure : PICTURES.stairs, world.centre(state.exit), size * 1.15);
        for (const { thing, centre } of tiles) {
            const [picture, colour] = thing ? pictureOf(thing) : [];
            if (picture) paint(pen, picture, centre, size, colour);
        }
    }

    #drawActors(player) {
        const { pen, game } = this, size = Math.max(0.86, 16 / this.#zoom);
        for (const creature of game.state.creatures) {
            if (game.lit.has(String(creature.at)))
                paint(pen, PICTURES[creature.species], this.#glide(creature, game.world.centre(creature.at), 18), size);
            else this.#places.delete(creature);
        }
        paint(pen, PICTURES.you, player, size);
    }

    #drawEffects(now) {
        const { pen, game: { world } } = this;
        this.#effects = this.#effects.filter(({ began }) => now - began < EFFECT_MS);
        for (const { type, at, began } of this.#effects) {
            pen.globalAlpha = 0.75 * Math.min(1 - (now - began) / EFFECT_MS, 1);
            this.#fill({ shape: polygon(world.corners(at)) }, EFFECT_COLOURS[type]);
            this.redraw();
        }
        pen.globalAlpha = 1;
    }
}
