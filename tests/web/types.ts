// This is only compiled, to check the package's types as a TypeScript user meets them.
import { type Export, HexcaveError, load, type Player, type Tile } from "hexcave";

const hexcave = await load();
const cave: Export = hexcave.generate("delve", { seed: 1n, set: { layers: 2 }, with: ["chamber"] });
const world = hexcave.open(hexcave.presets.delve);
const player: Player = { at: cave.layers[0].route[0], keys: new Set([0]) };
export const moves: Tile[] = world.moves(1, player.at, player.keys);
export const line = (error: unknown): number => (error instanceof HexcaveError ? error.line : 0);

// @ts-expect-error A layer may have no start.
world.centre(world.start(1));
// @ts-expect-error There is no such number for each tile.
world.layer(1, { with: ["depth"] });

const fixed = [3, 4] as const;
const rules = { costs: { water: 2 }, blocked: [fixed], diagonals: "never", keys: ["a"] } as const;
export const next: Tile = world.follow(1, world.field(1, [fixed, { at: fixed, cost: 2 }], rules), fixed, rules);
for (const thing of world.things(1)) world.setThing(1, world.toward(thing.at, "ne") ?? fixed, thing);
// @ts-expect-error There is no such rule.
world.moves(1, fixed, { diagonal: "never" });
