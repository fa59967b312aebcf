/* What the explorer and a study both tell a player about their goal, their keys and their finds. */
#include "views/view.h"

#include "tui/theme.h"

enum { PLAYER_INK = 0xFF5FD7 };

/* Draws some words and the glyph that follows them, and returns the x after both. */
static int draw_named(const struct canvas *canvas, int x, int y, const char *words,
                      struct feature feature)
{
    x = canvas_text(canvas, x, y, THEME_TEXT, words);
    canvas_put(canvas, x, y, (uint32_t)feature.glyph,
               (struct style){feature.colour, THEME_PAPER, STYLE_BOLD});
    return x + 1;
}

static struct feature lock_feature(enum thing_type type, int lock)
{
    struct thing thing = thing_of_lock(type, lock, NO_TILE);
    return feature_of_thing(&thing);
}

void news_draw_greeting(const struct layer *layer, const struct canvas *canvas, int y)
{
    const char *goal = layer->index < layer->settings->layers - 1 ? ". Find the way down, "
                       : layer_has_treasure(layer)                ? ". Find the treasure, "
                                                                  : ". Find the exit, ";
    struct feature player = {.glyph = GLYPH_PLAYER, .colour = PLAYER_INK};
    int x = draw_named(canvas, 1, y, "You are ", player);
    x = draw_named(canvas, x, y, goal, feature_at(NULL, layer, layer->map.exit));
    unsigned locks = things_locks(&layer->map.things, THING_LOCK);
    if (locks) {
        x = draw_named(canvas, x, y, ". Key ", lock_feature(THING_KEY, __builtin_ctz(locks)));
        x = draw_named(canvas, x, y, " opens door ",
                       lock_feature(THING_LOCK, __builtin_ctz(locks)));
    }
    canvas_text(canvas, x, y, THEME_TEXT, ".");
}

int news_draw_keys(unsigned keys, const struct canvas *canvas, int x, int y, struct style bar)
{
    if (keys)
        x = canvas_text(canvas, x, y, bar, keys & (keys - 1) ? "keys " : "key ");
    for (int lock = 0; lock < MAX_LOCKS; lock++) {
        struct feature key = lock_feature(THING_KEY, lock);
        if (keys >> lock & 1)
            canvas_put(canvas, x++, y, (uint32_t)key.glyph,
                       (struct style){key.colour, bar.paper, bar.flags | STYLE_BOLD});
    }
    return x;
}

struct phrase news_of_move(const struct game *game, enum direction direction, enum outcome outcome)
{
    if (outcome != OUTCOME_LOCKED && outcome != OUTCOME_COLLECTED)
        return (struct phrase){0};
    const struct layer *layer = game_layer(game);
    struct tile tile = game_player(game);
    if (outcome == OUTCOME_LOCKED)
        tile = grid_step(&layer->grid, tile, direction);
    const struct thing *thing = tile_map_thing_at(&layer->map, tile);
    if (!thing || (outcome == OUTCOME_LOCKED && thing->type != THING_LOCK))
        return phrase_of("A locked door is in the way"); /* of a move past its corner */
    if (thing->type == THING_LOCK)
        return phrase_of("Door %c is locked; find key %c", thing->glyph,
                         GLYPH_FIRST_KEY + thing_lock(thing));
    if (thing->type == THING_KEY)
        return phrase_of("You take key %c, which opens door %c", thing->glyph,
                         GLYPH_FIRST_LOCK + thing_lock(thing));
    return phrase_of("Found: %s", thing->name);
}

/* Counts the items of a name, or with NULL of any, that are still lying on the made layers. */
static int count_left(const struct game *game, const char *name)
{
    int count = 0;
    LAYERS_EACH(&game->world, layer)
        LIST_EACH(layer->map.things, thing)
            count += thing->type == THING_ITEM && (!name || strcmp(thing->name, name) == 0) &&
                     visit_thing_at(game_visit(game, layer->index), layer, thing->at);
    return count;
}

char *news_of_finds(const struct game *game)
{
    SCOPED_MEMORY find_list finds = game_finds(game);
    struct sink text = {0};
    LIST_EACH(finds, find)
        sink_format(&text, "%s %s %d of %d", find == finds.items ? "Found:" : ",", find->thing.name,
                    find->count, find->count + count_left(game, find->thing.name));
    if (finds.count)
        return sink_take_text(&text);
    int missed = count_left(game, NULL);
    return missed ? alloc_format("Found: none of %d thing%s", missed, text_plural(missed)) : NULL;
}
