// The rules of cave.html. Every question about tiles, sight and ways is put to the hexcave world.
"use strict";

const TORCH = 7, MOST_HEARTS = 6, BLAST = 2, SCENT = 14;
const FLYING = { water: 1, lava: 1, chasm: 1 };

// A wounded rat runs, and a bat flies over pools. A slow creature moves on every second turn.
const SPECIES = {
    rat: { hearts: 2, timid: true },
    bat: { hearts: 1, costs: FLYING },
    beast: { hearts: 3, slow: true },
};

// These things of a preset come to life, and so does any other that has `data: {creature: true}`.
const CREATURES = /\b(bat|boss|frog|ghost|goblin|guard|monster|ogre|orc|rat|salamander|skeleton|spider|troll)\b/;

const same = (a, b) => String(a) === String(b);

class Game {
    // All that is saved beside the world.
    state = { layer: 0, turn: 0, hearts: MOST_HEARTS, bombs: 3, loot: 0, outcome: null };
    events = []; // what has happened since the view last looked: { type, at }
    message = "";

    constructor(world, state) {
        this.world = world;
        this.pace = world.export().settings.play?.pace ?? 0;
        if (state) this.#resume(state);
        else this.#enter(1);
    }

    get saved() {
        return { world: this.world.save(), state: { ...this.state, seen: [...this.seen.values()] } };
    }

    #resume({ seen, ...state }) {
        this.state = state;
        this.seen = new Map(seen.map((tile) => [String(tile), tile]));
        this.message = "You take up where you left off.";
        this.#look();
    }

    #enter(layer) {
        const { world } = this, { start, exit, name, goal, route, tiles } = world.layer(layer);
        if (!start || !exit) throw new Error(`Layer ${layer} has no start or no exit, so it cannot be played.`);
        Object.assign(this.state, { layer, name, goal, at: start, exit, keys: [], creatures: [], secrets: [] });
        this.seen = new Map();

        const everywhere = tiles.flatMap((glyphs, row) => [...glyphs].map((_, col) => [col, row]));
        this.state.secrets = everywhere.filter((tile) => world.kindAt(layer, tile).hidden && !world.thingAt(layer, tile));
        for (const tile of this.state.secrets) world.setTile(layer, tile, "wall");
        this.#populate(everywhere);
        this.message = !route.length ? "No way leads to the exit here. You may need your bombs."
            : layer > 1 ? "You climb down, and find a bomb on the stairs." : "You light your torch.";
        this.#look();
    }

    // Beside the preset's own creatures, vermin live far from the start.
    #populate(everywhere) {
        const { world, state: { layer, at, creatures } } = this;
        const add = (species, tile, name = species) => creatures.push({ species, name, at: tile, hearts: SPECIES[species].hearts });
        for (const { name, data, at: tile } of world.things(layer)) {
            if (!(data?.creature ?? CREATURES.test(name))) continue;
            add(Object.hasOwn(SPECIES, name) ? name : "beast", tile, name);
            world.setThing(layer, tile, null);
        }
        const walks = world.field(layer, at, { keys: "abcdefgh" });
        const dens = everywhere.filter((tile, i) => walks[i] > TORCH && walks[i] < Infinity && !this.creatureAt(tile));
        const count = Math.ceil(dens.length / 160) + Math.min(layer, 5) - 1;
        for (let i = 0; i < count && i < dens.length; i++)
            add(i % 3 === 1 ? "bat" : "rat", dens[Math.floor((i + 0.5) * dens.length / Math.min(count, dens.length))]);
    }

    #look() {
        const { world, state } = this;
        for (const tile of state.secrets.filter((secret) => world.distance(secret, state.at) <= 1)) {
            state.secrets.splice(state.secrets.indexOf(tile), 1);
            this.#change(tile, "door");
            this.message = "You find a secret door.";
        }
        this.lit = new Map(world.sight(state.layer, state.at, TORCH).map((tile) => [String(tile), tile]));
        for (const [name, tile] of this.lit) this.seen.set(name, tile);
    }

    #change(tile, kind) {
        this.world.setTile(this.state.layer, tile, kind);
        this.events.push({ type: "change", at: tile });
    }

    creatureAt(tile) {
        return this.state.creatures.find((creature) => same(creature.at, tile));
    }

    get creaturesInSight() {
        return this.state.creatures.filter((creature) => this.lit.has(String(creature.at)));
    }

    get isLastLayer() {
        return this.state.layer === this.world.layerCount;
    }

    get isAtExit() {
        return same(this.state.at, this.state.exit);
    }

    // Returns the way to a tile over ground that has been seen, or up to the lock that bars it.
    wayTo(tile) {
        const { world, state: { layer, at, keys } } = this;
        const extraCosts = new Uint8Array(world.width * world.height).fill(50);
        for (const [col, row] of this.seen.values()) extraCosts[row * world.width + col] = 0;
        const ways = [keys, "abcdefgh"].map((held) => world.findRoute(layer, at, tile, { keys: held, extraCosts }));
        return ways.find((way) => way.length && way.every((step) => this.seen.has(String(step))))?.slice(1) ?? [];
    }

    canMove(tile) {
        return this.world.moves(this.state.layer, this.state.at, this.state.keys).some((move) => same(move, tile));
    }

    // Each of the next four methods is an action. It returns whether it was taken.

    move(tile) {
        const { world, state } = this, creature = this.creatureAt(tile), thing = world.thingAt(state.layer, tile);
        this.message = "";
        if (creature) return this.#strike(creature, 1), this.#endTurn();
        if (!this.canMove(tile)) {
            const kind = world.kindAt(state.layer, tile);
            this.message = thing?.type === "door" && !state.keys.includes(thing.letter)
                ? `The door is locked. Find key ${thing.letter.toUpperCase()}, which has its colour.`
                : kind.walkable || kind.like === "wall" ? "The rock is in the way." : `You cannot cross the ${kind.name}.`;
            return false;
        }
        state.at = tile;
        if (thing) this.#take(thing);
        if (world.kindAt(state.layer, tile).like === "door") this.#change(tile, "tunnel");
        return this.#endTurn();
    }

    wait() {
        this.message = "";
        return this.#endTurn();
    }

    bomb() {
        const { world, state } = this;
        this.message = state.bombs ? "The blast echoes through the cave." : "You have no bombs left.";
        if (!state.bombs) return false;
        state.bombs--;

        // The blast spreads through rock and over pools, but not through locked doors.
        const reach = world.field(state.layer, state.at, { costs: { ...FLYING, wall: 1 }, diagonalCost: 1.2, limit: BLAST + 0.3 });
        reach.forEach((cost, i) => {
            if (cost === Infinity) return;
            const tile = [i % world.width, Math.floor(i / world.width)], creature = this.creatureAt(tile);
            if (world.kindAt(state.layer, tile).name === "wall") this.#change(tile, "tunnel");
            if (creature) this.#strike(creature, 3);
            state.secrets = state.secrets.filter((secret) => !same(secret, tile));
            this.events.push({ type: "blast", at: tile });
        });
        return this.#endTurn();
    }

    descend() {
        if (!this.isAtExit) return false;
        if (this.isLastLayer) return Boolean((this.state.outcome = "won"));
        this.#enter(this.state.layer + 1);
        this.state.bombs++;
        return true;
    }

    #take(thing) {
        const { state } = this;
        this.world.setThing(state.layer, thing.at, null);
        this.events.push({ type: "find", at: thing.at });
        if (thing.type === "door") {
            this.message = `Key ${thing.letter.toUpperCase()} opens the door.`;
        } else if (thing.type === "key") {
            state.keys.push(thing.letter);
            this.message = `You find key ${thing.letter.toUpperCase()}.`;
        } else if (thing.glyph === "!") {
            state.hearts = Math.min(state.hearts + 2, MOST_HEARTS);
            this.message = `The ${thing.name} heals you.`;
        } else {
            state.loot++;
            this.message = `You take the ${thing.name}.`;
        }
    }

    #strike(creature, harm) {
        creature.hearts -= harm;
        creature.reeling = true;
        this.events.push({ type: "hit", at: creature.at });
        this.message = `You ${creature.hearts > 0 ? "wound" : "kill"} the ${creature.name}.`;
        this.state.creatures = this.state.creatures.filter((other) => other.hearts > 0);
    }

    #endTurn() {
        const { state } = this;
        if (++state.turn % this.pace === 0) this.#shiftWalls();
        this.#look();
        for (const creature of this.creaturesInSight) creature.awake = true;
        for (const creature of state.creatures.filter(({ awake }) => awake)) this.#act(creature);
        if (state.hearts <= 0) state.outcome = "lost";
        return true;
    }

    // A preset with `play.pace` steps its automaton as one walks. The way to the exit stays open.
    #shiftWalls() {
        const { world, state } = this, player = { at: state.at, keys: state.keys };
        world.step(state.layer, 1, player);
        state.at = player.at;
        state.creatures = state.creatures.filter(({ at }) => world.kindAt(state.layer, at).like !== "wall");
        this.events.push({ type: "change", at: state.at });
    }

    #act(creature) {
        const { world, state } = this, species = SPECIES[creature.species];
        const rests = species.slow ? state.turn % 2 : creature.reeling;
        creature.reeling = false;
        if (rests) return;

        const rules = { costs: { door: 0, ...species.costs }, limit: SCENT };
        const flees = species.timid && creature.hearts < species.hearts && state.turn % 4;
        const field = flees ? world.fleeField(state.layer, state.at, rules) : world.field(state.layer, state.at, rules);
        const blocked = state.creatures.map(({ at }) => at);
        const next = world.follow(state.layer, field, creature.at, { ...rules, blocked: flees ? [...blocked, state.at] : blocked });
        if (!same(next, state.at)) return void (creature.at = next);
        state.hearts--;
        this.events.push({ type: "hit", at: state.at });
        this.message = `${this.message} The ${creature.name} bites you.`;
    }
}
