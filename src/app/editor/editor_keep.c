/* The editor's changes that keep work by hand in the settings: a piece, or a whole layer. */
#include <stdio.h>
#include <stdlib.h>

#include "algorithms/sample/swatch.h"
#include "config/value_parse.h"
#include "editor/editor_entries.h"
#include "editor/editor_paint.h"
#include "editor/editor_stages.h"
#include "grid/grid.h"
#include "tiles/drawing.h"
#include "world/design.h"

static bool check_side(struct editor *editor, const struct drawing *piece, int most,
                       const char *use)
{
    struct box box = plane_box(&piece->own);
    /* The rows may have to begin one tile earlier, to keep their stagger. */
    bool fits = MAX(box.last.col - box.first.col, box.last.row - box.first.row) + 2 <= most;
    if (!fits)
        editor_say(editor, TONE_BAD, "%s may have at most %d tiles a side; select a smaller piece",
                   use, most);
    return fits;
}

/* Returns the rows of a piece, and sets *legend to their legend. Returns NULL after complaining. */
static char *format_piece(struct editor *editor, const struct drawing *piece, union value *legend)
{
    struct error error = {0};
    char *explanation = NULL, *rows = drawing_format(piece, &explanation, &error);
    *legend = (union value){0};
    if (rows)
        value_parse(SETTING(legend), explanation, NO_LOCATION, legend, &error);
    else
        editor_complain(editor, &error);
    free(explanation);
    return rows;
}

/* A vault that is about to be added to the layer in view. */
struct new_vault {
    char name[32];
    char *layout;
    const struct node *legend;
};

/* Adds the vault with its pivot on a tile, or to go anywhere if that is NO_TILE. */
static bool add_vault(struct editor *editor, const struct new_vault *vault, struct tile at)
{
    const struct entry_value values[] = {
        {SETTING(vaults.N.name), .value.text = vault->name},
        {SETTING(vaults.N.layout), .value.layout.text = vault->layout},
        {SETTING(vaults.N.legend), .value.tree = vault->legend, .left_out = !vault->legend},
        {SETTING(vaults.N.at), .value.placement = {PLACEMENT_TILE, at},
         .left_out = !tile_exists(at)},
        {SETTING(vaults.N.turn), .value.flag = false, .left_out = !tile_exists(at)},
        {0},
    };
    return editor_add_entry(editor, editor->document.layer, values, "keeping the vault");
}

/* Finds the tile that a vault's pivot must be on for the vault to lie where the piece is. */
static bool find_pivot(const struct drawing *piece, const struct new_vault *vault,
                       struct tile *pivot, struct error *error)
{
    const struct grid *grid = &piece->grid;
    const struct drawing *read = drawing_parse_vault(
        (struct drawn_rows){vault->layout, vault->legend, .catalogue = piece->map.catalogue}, grid,
        false, error);
    if (!read)
        return false;
    const struct tile corner = {0, 0};
    *pivot =
        lattice_offset(grid, plane_next(&piece->own, corner),
                       lattice_between(&read->grid, plane_next(&read->own, corner), read->pivot));
    shared_release(read);
    return true;
}

bool editor_keep_vault(struct editor *editor, const struct drawing *piece)
{
    int count = config_value(editor_config(editor), editor->document.layer, SETTING(vaults)).number;
    if (!check_side(editor, piece, VAULT_MAX_SIDE, "A vault"))
        return false;

    struct error error = {0};
    struct new_vault vault;
    struct tile pivot = NO_TILE;
    snprintf(vault.name, sizeof vault.name, "piece %d", count + 1);
    struct drawing *kept = drawing_cut(&piece->grid, &piece->map, &piece->own);
    kept->map.start = NO_TILE;
    union value legend;
    vault.layout = format_piece(editor, kept, &legend);
    vault.legend = legend.tree;
    shared_release(kept);
    bool valid = vault.layout &&
                 (find_pivot(piece, &vault, &pivot, &error) || editor_complain(editor, &error));
    bool in_place = valid && add_vault(editor, &vault, pivot);
    bool ok = in_place || (valid && add_vault(editor, &vault, NO_TILE));
    if (ok && layer_is_frozen(editor_layer(editor)))
        editor_say(editor, TONE_GOOD, "The vault \"%s\" will appear when Z thaws this layer",
                   vault.name);
    else if (ok)
        editor_say(editor, TONE_GOOD,
                   "The vault \"%s\" now appears %s, and the cave has been made again round it; e "
                   "tunes it",
                   vault.name, in_place ? "here with every seed" : "wherever it has room");
    free(vault.layout);
    node_release(vault.legend);
    return ok;
}

bool editor_keep_sample(struct editor *editor, const struct drawing *piece)
{
    if (!check_side(editor, piece, SWATCH_MAX_SIDE, "A sample"))
        return false;
    const struct layer *layer = editor_layer(editor);
    const struct setting *layout = SETTING(sample.layout);
    struct config config = editor_config_with(editor, ALGORITHM_sample);
    struct config_view view = {&config, &layer->grid, layer->index, layer->settings->stage_count,
                               layer->map.catalogue};
    char *text = drawing_format_tiles(piece);

    /* A stage's own drawing would beat the section's, so it is the one to replace if it has one. */
    const struct assignment *given = config_find_for_entry(&config, view.layer, view.entry, layout);
    struct scope scope = editor_scope(editor, view.layer, given ? given->scope.entry : 0, layout);
    config_set(&config, (struct assignment){layout, scope, .value.layout.text = text});
    if (config_read_value(view, SETTING(sample.legend)).tree) /* which may redefine the glyphs */
        config_parse(&config, scope, SETTING(sample.legend), "{}", NO_LOCATION, &(struct error){0});
    free(text);
    if (!editor_configure(editor, &config, "keeping the sample"))
        return false;
    editor_say(editor, TONE_GOOD, "%s",
               layer_is_frozen(editor_layer(editor))
                   ? "That piece will be this layer's sample when Z thaws it"
                   : "This layer is now generated with that piece as its sample; U goes back");
    return true;
}

bool editor_toggle_frozen(struct editor *editor)
{
    const struct layer *layer = editor_layer(editor);
    int index = layer->index;
    bool thaws = layer_is_frozen(layer);
    struct config config = config_clone(editor_config(editor));
    if (thaws)
        design_remove(&config, index, SETTING(frozen));
    else
        design_freeze(&config, layer);
    if (!editor_configure(editor, &config, thaws ? "thawing the layer" : "freezing the layer"))
        return false;
    if (thaws)
        editor_say(editor, TONE_PLAIN, "Layer %d follows the seed and the settings again",
                   index + 1);
    else
        editor_say(editor, TONE_GOOD,
                   "Layer %d is frozen: no seed or setting changes it until Z thaws it", index + 1);
    return true;
}
