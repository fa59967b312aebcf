// Connects the controls of cave.html to the game. Text from a preset or a link is only ever set as text.
"use strict";

const STEP_MS = 75, SAVE_NAME = "hexcave example", OWN = "your own";

// A key's headings are tried in order. Where two hexes lie equally that way, the later ones pick the other.
const along = (x, y) => [[x, y], [x + y / 9, y + x / 9], [x - y / 9, y - x / 9]];
const HEADINGS = {
    ArrowUp: along(0, -1), ArrowDown: along(0, 1), ArrowLeft: along(-1, 0), ArrowRight: along(1, 0),
    KeyW: along(0, -1), KeyX: along(0, 1), KeyA: along(-1, 0), KeyD: along(1, 0),
    KeyQ: ["nw"], KeyE: ["ne"], KeyZ: ["sw"], KeyC: ["se"],
};
const BUTTONS = { b: "bomb", s: "wait", m: "zoom", Enter: "descend", ">": "descend" };

const $ = (id) => document.getElementById(id);
const form = document.forms[0], view = new View($("map"));
let hexcave, game, link, walking;

function element(tag, ...children) {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
}

// Showing the game

function showStatus() {
    const { state, world } = game, treasure = state.goal === "treasure";
    $("depth").textContent = `${state.name ?? "Layer"} ${state.name ? "· " : ""}${state.layer} of ${world.layerCount}`;
    $("goal").textContent = treasure ? "Find the treasure." : game.isLastLayer ? "Find the way out." : "Find the stairs down.";
    $("message").textContent = game.message || (game.isAtExit ? `You have found the ${treasure ? "treasure" : "stairs"}.` : "");
    const hearts = Array.from({ length: MOST_HEARTS }, (_, i) => icon(PICTURES.heart, i < state.hearts ? "#ee3d55" : "#3a3442"));
    const counted = (picture, count, name) => Object.assign(element("span", icon(picture), count), { title: name });
    $("pack").replaceChildren(
        element("span", ...state.keys.map((letter) => icon(PICTURES.key, LOCK_COLOURS[letter]))),
        counted(PICTURES.loot, state.loot, "loot"), counted(PICTURES.bomb, state.bombs, "bombs"),
        Object.assign(element("span", ...hearts), { title: `${state.hearts} hearts` }));
    $("bomb").disabled = !state.bombs;
    $("descend").hidden = !game.isAtExit;
    $("descend").firstChild.data = treasure ? "Take it " : game.isLastLayer ? "Escape " : "Go down ";
    $("end").hidden = !state.outcome;
    $("end").children[0].textContent = state.outcome === "won" ? "You made it" : "Your torch goes out";
    $("end").children[1].textContent = `Layer ${state.layer}, after ${state.turn} turns, with ${state.loot} loot.`;
}

function showLegend() {
    const { world, state } = game, biome = world.biomeAt(state.layer, state.at);
    const entries = new Map([["you", [PICTURES.you]]]);
    entries.set(...(state.goal === "treasure" ? ["treasure", [PICTURES.treasure]] : ["stairs", [PICTURES.stairs]]));
    for (const { name, species } of state.creatures) entries.set(name, [PICTURES[species]]);
    for (const thing of world.things(state.layer))
        entries.set({ item: thing.name, key: "key", door: "locked door" }[thing.type], pictureOf(thing));
    for (const glyph of new Set(world.tiles(state.layer).join(""))) {
        const kind = world.kinds[glyph];
        entries.set(kind.name, [TEXTURES[kind.like], null, groundColour(kind, biome)]);
    }
    $("legend").replaceChildren(...[...entries].map(([name, picture]) => element("li", icon(...picture), name)));
}

function showNotes(lines, isMistake) {
    $("notes").textContent = lines.join("\n");
    $("notes").className = isMistake ? "wide mistake" : "wide";
    document.body.classList.toggle("menu", isMistake);
}

// Playing

function act(action) {
    clearTimeout(walking);
    view.way = [];
    if (!game || game.state.outcome) return false;
    const { layer } = game.state;
    let taken = false;
    try {
        taken = action();
    } catch (error) {
        game.message = error.message;
    }
    if (game.state.layer !== layer) showLegend();
    showStatus();
    view.show(game);
    return taken;
}

// A walk stops at any news, and goes one step at a time while a creature is near.
function walk([next, ...rest]) {
    const before = game.creaturesInSight.length;
    const near = ({ at }) => game.world.distance(at, game.state.at) <= 2;
    if (!act(() => game.move(next)) || !same(game.state.at, next) || !rest.length) return;
    if (game.creaturesInSight.length > before || game.creaturesInSight.some(near)) return;
    view.way = rest;
    walking = setTimeout(walk, STEP_MS, rest);
}

$("map").onclick = (event) => {
    const tile = game && view.tileUnder(event);
    if (!tile || !game.seen.has(String(tile))) return;
    const way = game.wayTo(tile);
    if (same(tile, game.state.at)) act(() => game.descend() || game.wait());
    else if (way.length) walk(way);
    else if (game.world.distance(tile, game.state.at) === 1) act(() => game.move(tile));
    else act(() => void (game.message = "You know no way there."));
};

$("map").onpointermove = (event) => {
    const tile = game && event.pointerType === "mouse" && view.tileUnder(event);
    view.way = tile && game.seen.has(String(tile)) ? game.wayTo(tile) : [];
    view.redraw();
};

onkeydown = (event) => {
    const { code, key, target } = event, button = BUTTONS[key.length > 1 ? key : key.toLowerCase()];
    if (!game || target.form || event.ctrlKey || event.metaKey || event.altKey) return;
    if (HEADINGS[code]) {
        const tiles = HEADINGS[code].map((heading) => game.world.toward(game.state.at, heading));
        act(() => game.move(tiles.find((tile) => game.creatureAt(tile) || game.canMove(tile)) ?? tiles[0]));
    } else if (button && !(key === "Enter" && target.matches("button"))) {
        $(button).click();
    } else {
        return;
    }
    event.preventDefault();
};

for (const name of ["bomb", "wait", "descend"]) {
    $(name).onclick = () => {
        act(() => game[name]());
        $("map").focus();
    };
}
$("zoom").onclick = () => {
    view.overview = !view.overview;
    view.redraw();
    $("map").focus();
};
$("open").onclick = $("close").onclick = () => document.body.classList.toggle("menu");

// Making a cave. The page's address always holds all that is needed to make it again.

function begin(world, state) {
    const begun = new Game(world, state);
    clearTimeout(walking);
    game?.world.free();
    game = begun;
    view.way = [];
    showNotes(world.notes(), false);
    showLegend();
    showStatus();
    view.show(game);
    $("map").focus();
}

// Returns the game that was left in this cave, as the arguments of begin(), or null.
function savedGame() {
    try {
        const saved = JSON.parse(localStorage.getItem(SAVE_NAME));
        return saved?.link === link ? [hexcave.open(saved.world), saved.state] : null;
    } catch {
        return null; // the browser keeps nothing for this page
    }
}

function make({ resume = false, preset = form.preset.value } = {}) {
    try {
        const { yaml, seed, shape } = form, own = preset === OWN;
        const world = hexcave.open(own ? yaml.value : preset, { seed: seed.value || undefined, set: { "grid.shape": shape.value || undefined } });
        seed.value = world.seed;
        const before = link;
        link = String(new URLSearchParams({ ...(own ? { yaml: yaml.value } : { preset }), seed: world.seed, ...(shape.value && { shape: shape.value }) }));
        try {
            begin(...((resume && savedGame()) || [world]));
        } catch (error) {
            link = before;
            throw error;
        }
        history.replaceState(null, "", `${location.pathname}#${link}`);
    } catch (error) {
        showNotes([error.message], true);
    }
}

function followLink() {
    const query = new URLSearchParams(location.hash.slice(1) || location.search);
    const preset = query.has("yaml") ? OWN : query.get("preset") ?? "delve";
    form.preset.value = preset;
    form.yaml.value = query.get("yaml") ?? (Object.hasOwn(hexcave.presets, preset) ? hexcave.presets[preset] : "");
    form.shape.value = query.get("shape") ?? "";
    form.seed.value = query.get("seed") ?? "";
    make({ resume: true, preset });
}

form.onsubmit = (event) => {
    event.preventDefault();
    make();
};
form.yaml.oninput = () => (form.preset.value = OWN);
form.shape.onchange = $("again").onclick = () => make();
form.preset.onchange = () => {
    if (form.preset.value === OWN) return form.yaml.focus();
    form.yaml.value = hexcave.presets[form.preset.value];
    make();
};
$("reroll").onclick = () => {
    form.seed.value = Math.floor(Math.random() * 1e6);
    make();
};
$("copy").onclick = async () => {
    try {
        await navigator.clipboard.writeText(location.href);
        $("copy").textContent = "Copied";
        setTimeout(() => ($("copy").textContent = "Copy a link to this cave"), 1500);
    } catch {
        prompt("The link to this cave", location.href);
    }
};

onpagehide = document.onvisibilitychange = () => {
    if (game?.state.turn && !game.state.outcome) localStorage.setItem(SAVE_NAME, JSON.stringify({ link, ...game.saved }));
    else if (savedGame()) localStorage.removeItem(SAVE_NAME);
};

(globalThis.Hexcave?.load() ?? Promise.reject(new Error("Install the hexcave package in this page's folder, as its source says."))).then((loaded) => {
    hexcave = loaded;
    // A preset that is not joined is a pattern to look at, and no cave to walk in.
    const caves = Object.keys(hexcave.presets).filter((name) => !/method: none/.test(hexcave.presets[name]));
    form.preset.append(...[...caves, OWN].map((name) => new Option(name)));
    onhashchange = followLink;
    followLink();
}, (error) => showNotes([error.message], true));
