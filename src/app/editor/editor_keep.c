/* The editor's changes that keep work by hand in the settings: a piece, or a whole layer. */
#include <stdio.h>
#include <stdlib.h>

#include "algorithms/sample/swatch.h"
#include "editor/editor_entries.h"
#include "editor/editor_paint.h"
#include "editor/editor_stages.h"
#include "grid/lattice.h"
#include "level/stamp.h"
#include "world/frozen.h"

static bool check_side(struct editor *editor, const struct piece *piece, int most, const char *use)
{
    bool fits = piece_side(piece) <= most;
    if (!fits)
        editor_say(editor, TONE_BAD, "%s may have at most %d tiles a side; select a smaller piece",
                   use, most);
    return fits;
}

/* A vault that is about to be added to the layer in view. */
struct new_vault {
    char name[32];
    char *layout;
    struct legend *legend;
};

/* Adds the vault with its pivot on a tile, or to go anywhere if that is NO_TILE. */
static bool add_vault(struct editor *editor, const struct new_vault *vault, struct tile at)
{
    const struct entry_value values[] = {
        {SETTING(vaults.N.name), .value.text = vault->name},
        {SETTING(vaults.N.layout), .value.drawing.text = vault->layout},
        {SETTING(vaults.N.legend), .value.legend = vault->legend, .left_out = !vault->legend},
        {SETTING(vaults.N.at), .value.placement = {PLACEMENT_TILE, at},
         .left_out = !tile_exists(at)},
        {SETTING(vaults.N.turn), .value.flag = false, .left_out = !tile_exists(at)},
        {0},
    };
    return editor_add_entry(editor, editor->document.layer, values, "keeping the vault");
}

/* Finds the tile that a vault's pivot must be on for the vault to lie where the piece is. */
static bool find_pivot(const struct piece *piece, const struct new_vault *vault, struct tile *pivot,
                       struct error *error)
{
    struct stamp *stamp =
        stamp_parse(vault->layout, vault->legend, &piece->grid, NO_LOCATION, error);
    if (!stamp)
        return false;
    struct point back = point_sum((struct point){0, 0}, -1, stamp->tiles.items[0].offset);
    *pivot = lattice_offset(&piece->grid, plane_next(&piece->tiles, (struct tile){0, 0}), back);
    stamp_free(stamp);
    return true;
}

bool editor_keep_vault(struct editor *editor, const struct piece *piece)
{
    int count = config_value(editor_config(editor), editor->document.layer, SETTING(vaults)).number;
    if (!check_side(editor, piece, STAMP_MAX_SIDE - 2, "A vault"))
        return false;

    struct error error = {0};
    struct new_vault vault;
    struct tile pivot = NO_TILE;
    snprintf(vault.name, sizeof vault.name, "piece %d", count + 1);
    vault.layout = piece_format_vault(piece, &vault.legend, &error);
    bool valid = (vault.layout && find_pivot(piece, &vault, &pivot, &error)) ||
                 editor_complain(editor, &error);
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
    legend_free(vault.legend);
    return ok;
}

bool editor_keep_sample(struct editor *editor, const struct piece *piece)
{
    if (!check_side(editor, piece, SWATCH_MAX_SIDE, "A sample"))
        return false;
    const struct layer *layer = editor_layer(editor);
    const struct setting *layout = SETTING(sample.layout);
    struct config config = editor_config_with(editor, ALGORITHM_sample);
    struct config_view view = {&config, &layer->grid, layer->index, layer->settings->stage_count,
                               layer->map.catalogue};
    char *text = piece_format_sample(piece, config_read_value(view, SETTING(sample.legend)).legend);

    /* A stage's own drawing would beat the section's, so it is the one to replace if it has one. */
    const struct assignment *given = config_find_for_entry(&config, view.layer, view.entry, layout);
    struct scope scope = editor_scope(editor, view.layer, given ? given->scope.entry : 0, layout);
    config_set(&config, (struct assignment){layout, scope, .value.drawing.text = text});
    free(text);
    if (!editor_configure(editor, &config, view.layer, "keeping the sample"))
        return false;
    editor_say(editor, TONE_GOOD, "%s",
               layer_is_frozen(editor_layer(editor))
                   ? "That piece will be this layer's sample when Z thaws it"
                   : "This layer is now generated with that piece as its sample; U goes back");
    return true;
}

/* Whether the preset freezes a layer, even if a later snapshot is in force. */
static bool is_frozen_by_preset(const struct config *config, int layer)
{
    CONFIG_EACH(config, given)
        if (given->setting == SETTING(frozen) && given->scope.priority == PRIORITY_PRESET &&
            (given->scope.layer == layer || given->scope.layer == ALL_LAYERS))
            return true;
    return false;
}

bool editor_toggle_frozen(struct editor *editor)
{
    const struct layer *layer = editor_layer(editor);
    int index = layer->index;
    bool thaws = layer_is_frozen(layer);
    struct config config = config_clone(editor_config(editor));
    bool overrules_preset = thaws && is_frozen_by_preset(&config, index);
    if (thaws)
        frozen_unset(&config, index);
    else
        frozen_set(&config, layer);
    if (!editor_configure(editor, &config, index,
                          thaws ? "thawing the layer" : "freezing the layer"))
        return false;
    editor->document.thawed_layers |= (uint64_t)overrules_preset << index;
    if (thaws)
        editor_say(editor, TONE_PLAIN, "Layer %d follows the seed and the settings again",
                   index + 1);
    else
        editor_say(editor, TONE_GOOD,
                   "Layer %d is frozen: no seed or setting changes it until Z thaws it", index + 1);
    return true;
}
