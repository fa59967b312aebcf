/* Work by hand on a world, all of which becomes its settings, and the preset that then holds it. */
#ifndef HEXCAVE_WORLD_DESIGN_H
#define HEXCAVE_WORLD_DESIGN_H

#include "world/world.h"

/* Returns how many edits and strokes there are on the layers, including those that are frozen. */
size_t world_count_edits(const struct world *world);

/* These change a config at PRIORITY_PANEL, for world_revise(). */

/* Makes a layer's paint these lists, whose shares it takes over, for the cave that it now shows. */
void design_set_paint(struct config *config, const struct layer *layer, struct edit *edits,
                      struct edit *strokes);

/* Moves a layer's edits to other times, if that changes any. */
void design_move_edits(struct config *config, const struct layer *layer, edit_mover *move,
                       const void *context);

/* Freezes a layer that is made as it now stands. It may be frozen already. */
void design_freeze(struct config *config, const struct layer *layer);

/* Takes `frozen` or `paint` away from a layer, even if the preset gives it. */
void design_remove(struct config *config, int layer, const struct setting *setting);

/* Keeps what was drawn on an automaton in view when `config` lowers its number of generations. */
void design_follow_generations(struct config *config, const struct world *world);

/* These change a layer that is made. Call world_need() afterwards. */

/* Sets tiles of the algorithms' own state to wall or to floor, at the layer's current moment. */
bool world_edit(struct world *world, int index, enum tile_kind kind, const struct tile_span *spans,
                size_t span_count, const struct build_context *build, struct error *error);

/* Swaps wall and floor on one interior tile. Doing so twice in a row leaves no edit behind. */
bool world_toggle(struct world *world, int index, struct tile tile,
                  const struct build_context *build, struct error *error);

/*
 * Lays strokes on the map as it stands, and runs no pass. Whether the goal can still be reached is
 * for the caller to check. A frozen layer gets a new drawing that has them in it.
 */
void world_paint(struct world *world, int index, struct edit *strokes);

/* These return what a preset needs to give the world as it is shown. The caller frees the config.
 */

/*
 * Returns the world's config, with the generations to which automata were stepped added at
 * PRIORITY_PANEL. A painted layer that this would not give is added as frozen. Sets *exact if all
 * of the other layers are sure to come out as they are, too.
 */
struct config world_config(const struct world *world, bool *exact);

/* Returns what flatten() makes of that. With `tiles` false, it has neither `frozen` nor `paint`. */
struct config world_flat_config(const struct world *world, bool tiles);

#endif
