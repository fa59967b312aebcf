/* Reads the entries of `vaults` and their drawings, and finds the mistakes that need no map. */
#include "config/names.h"
#include "level/entry.h"
#include "level/passes.h"

enum {
    MAX_DRAWN_TILES = 4 * VAULT_MAX_SIDE * VAULT_MAX_SIDE, /* in all the entries of a layer */
    MAX_VAULTS = 1000,                                     /* of one entry */
    MOST_PICKS = 200, /* drawings picked for one vault, while they are too large for the grid */
    START_TRIES = 1000,
};

enum { LIST, NAME, LAYOUT, LEGEND, USE, PICK, AT, WHERE, COUNT, CHANCE, LAYERS, TURN, SEALED };

static const struct setting vaults_settings[] = {
    [LIST] = {ENTRY_LIST("vaults"),
              .help = "Hand-drawn rooms, which appear exactly as they are drawn"},
    [NAME] = {ENTRY_PARAM(vaults, name, VALUE_TEXT), .max = 200,
              .help = "What the vault is called in exports"},
    [LAYOUT] = {ENTRY_PARAM(vaults, layout, VALUE_LAYOUT),
                .help = "Its tiles; ? leaves the cave as it is, and tunnels enter only by doors "
                        "and an open edge"},
    [LEGEND] = {ENTRY_PARAM(vaults, legend, A_LEGEND),
                .help = "What other glyphs in its layout mean"},
    [USE] = {ENTRY_PARAM(vaults, use, VALUE_TEXT), .max = 200,
             .help = "In place of a layout: the name of one of the `drawings`"},
    [PICK] = {ENTRY_PARAM(vaults, pick, A_PICK),
              .help = "In place of a layout: drawings with weights, of which each copy gets one"},
    [AT] = {ENTRY_PARAM(vaults, at, A_PLACEMENT("anywhere", "start", "exit")),
            .help = "Where its < or > goes, or else its middle"},
    [WHERE] = {ENTRY_PARAM(vaults, where, A_PLACE),
               .help = "The tiles that its middle, or its >, may lie on"},
    [COUNT] = {ENTRY_PARAM(vaults, count, A_COUNT(0, MAX_VAULTS, 1)),
               .help = "How many copies there may be"},
    [CHANCE] = {ENTRY_PARAM(vaults, chance, A_SHARE(100)),
                .help = "The chance that each copy appears"},
    [LAYERS] = {ENTRY_PARAM(vaults, layers, A_LAYERS), .help = "The layers that have it"},
    [TURN] = {ENTRY_PARAM(vaults, turn, VALUE_FLAG), .default_value.flag = true,
              .help = "Lets it be turned to any of the grid's sides"},
    [SEALED] = {ENTRY_PARAM(vaults, sealed, VALUE_FLAG),
                .help = "Lets parts that cannot be entered stay as they are drawn"},
    {0},
};

static bool fits_anywhere(const struct vault *vault, const struct grid *grid)
{
    for (int turn = 0; turn < (vault->entry->turn ? grid->facts->side_count : 1); turn++) {
        struct point low = vault->drawing->bounds[turn].low,
                     high = vault->drawing->bounds[turn].high, scale = grid->facts->scale;
        if ((high.x - low.x) / scale.x < grid->width - 4 &&
            (high.y - low.y) / scale.y < grid->height - 4)
            return true;
    }
    return false;
}

/* Returns the drawing that has a name, or with NULL the entry's own layout. */
static struct vault read_vault(const struct entry *entry, const struct pick_option *option,
                               const struct catalogue *catalogue, const struct grid *grid,
                               struct error *error)
{
    struct vault vault = {entry,
                          entry->name ? entry->name
                          : option    ? option->name
                                      : "vault",
                          shared_keep(entry->drawing)};
    struct drawn_rows rows = {entry->layout.text, entry->legend, catalogue, entry->location};
    const struct drawing_row *row =
        option ? names_find_drawing(catalogue, option->name, option->location, error) : NULL;
    if (!vault.drawing && (row || !option))
        vault.drawing = drawing_parse_vault(row ? names_drawn_rows(catalogue, row) : rows, grid,
                                            entry->sealed || (row && row->sealed), error);
    return vault;
}

struct vault vault_pick(const struct level *level, const struct entry *entry, struct rng rng,
                        struct error *error)
{
    struct vault vault = {entry, entry->name, shared_keep(entry->drawing)};
    struct rng picks = rng_branch_text(rng, "pick");
    for (int i = 0; !entry->drawing && i < MOST_PICKS; i++) {
        shared_release(vault.drawing);
        vault = read_vault(entry, pick_draw(&entry->options, &picks), level->map.catalogue,
                           level->grid, error);
        if (!vault.drawing || fits_anywhere(&vault, level->grid))
            break;
    }
    SCOPED_SHARE const struct drawing *drawn = vault.drawing;
    vault.drawing = drawn ? drawing_roll(drawn, picks) : NULL;
    return vault;
}

/* Returns why a drawing cannot go where its entry puts it, or NULL. */
static const char *find_conflict(const struct drawing *drawing, int place)
{
    bool has_start = tile_exists(drawing->map.start), has_exit = tile_exists(drawing->map.exit);
    if (has_start && place != AT_START)
        return "has a <, so it can only be at: start";
    if (has_exit && !has_start && place == AT_START)
        return "has a > and no <, so at: start would put its > on the start";
    if (has_exit && place == AT_ANYWHERE)
        return "has a >, so a `pick` with it needs at: exit";
    if (place >= AT_START && !plane_get(&drawing->map.walkable, drawing->pivot))
        return "has no floor for the start or the exit to be on";
    return NULL;
}

/* Reads and checks one drawing, and notes what the entry must allow for. */
static void take_in(struct entry *entry, const struct pick_option *option, struct config_view view,
                    struct error *error)
{
    struct vault vault = read_vault(entry, option, view.catalogue, view.grid, error);
    SCOPED_SHARE const struct drawing *drawing = vault.drawing;
    if (!drawing)
        return;
    if (entry->options.count <= 1) {
        entry->drawing = entry->drawing ? entry->drawing : shared_keep(drawing);
        entry->name = vault.name;
        bool has_start = tile_exists(drawing->map.start);
        if ((int)entry->at.kind == AT_ANYWHERE && (has_start || tile_exists(drawing->map.exit)))
            entry->at.kind = (enum placement_kind)(has_start ? AT_START : AT_EXIT);
    }
    const char *conflict = find_conflict(drawing, entry->at.kind);
    if (conflict)
        error_add(error, config_blame(view, &vaults_settings[AT], &vaults_settings[LAYOUT]),
                  "the vault %s %s", vault.name, conflict);
    if (fits_anywhere(&vault, view.grid)) {
        entry->fits = true;
        entry->reach = MAX(entry->reach, drawing->reach);
    }
}

/* Returns false after a mistake. */
static bool read_entry(struct entry *entry, struct config_view view, struct error *error)
{
    int before = error->count, place = entry->at.kind;
    const struct setting *source = &vaults_settings[entry->use ? USE : entry->pick ? PICK : LAYOUT];
    entry->location = config_blame(view, source, &vaults_settings[LIST]);
    if (!!entry->layout.text + !!entry->use + !!entry->pick != 1)
        return error_add(error, entry->location,
                         "vaults.%d: it needs a layout, or else one of `use` and `pick`",
                         view.entry);
    entry->options = pick_read(entry->pick, entry->use, entry->location, error);
    entry->place = place_read(view, &vaults_settings[WHERE], entry->where, error);
    if (entry->layout.text)
        take_in(entry, NULL, view, error);

    /* A large library is read through only for the first layer with it, unless its sizes matter. */
    const struct assignment *list = config_find(view.config, view.layer, vaults_settings);
    int first_layer = MAX(__builtin_ctzll(entry->layers), list ? list->scope.layer : 0);
    LIST_EACH(entry->options, option)
        if (!entry->fits || view.layer == first_layer || place == AT_START || place == AT_TILE)
            take_in(entry, option, view, error);
    return error->count == before && (entry->drawing || entry->options.count);
}

static const char *name_of(const struct entry *entry)
{
    return entry->name ? entry->name : entry->options.items[0].name;
}

static void check_place(const void *params, const struct entry *entry, struct config_view view,
                        struct error *error)
{
    int place = entry->at.kind;
    if (entry->count > 1 && place != AT_ANYWHERE)
        error_add(error, config_blame(view, &vaults_settings[COUNT], NULL),
                  "the vault %s has one fixed place, so its count cannot be %d", name_of(entry),
                  entry->count);
    if ((place == AT_START || place == AT_TILE) && entry->place.steps.count &&
        !place_requires(&entry->place, PLACE_ANYWHERE))
        error_add(error, config_blame(view, &vaults_settings[WHERE], NULL),
                  "the vault %s has one fixed place, so it cannot have a `where`", name_of(entry));
    for (const struct entry *rival = entry_at(params, 0); place >= AT_START && rival < entry;
         rival++)
        if (rival->at.kind == place && entry->count && rival->count && rival->chance == SHARE_WHOLE)
            error_add(error, config_blame(view, &vaults_settings[AT], &vaults_settings[LAYOUT]),
                      "the vault %s can never appear, as %s always takes its place; give that a "
                      "chance below 100%%",
                      name_of(entry), name_of(rival));
}

/* An entry that the layer does not have is left with a count of 0. */
static void vaults_prepare(void *params, struct config_view view, struct error *error)
{
    int drawn = 0;
    ENTRIES_EACH(params, entry) {
        view.entry = entry_index(params, entry) + 1;
        if (drawn > MAX_DRAWN_TILES || !layers_have(entry->layers, view.layer) ||
            !read_entry(entry, view, error)) {
            entry->count = 0;
            continue;
        }
        drawn += entry->drawing ? plane_count(&entry->drawing->own) : 0;
        if (drawn > MAX_DRAWN_TILES)
            error_add(error, entry->location,
                      "vaults: their layouts have more than the limit of %d tiles together",
                      MAX_DRAWN_TILES);
        check_place(params, entry, view, error);
    }
}

const struct pass vaults_pass = {vaults_settings, vaults_run, vaults_prepare, entries_release,
                                 entries_use_biomes};

void vaults_inherit(void *params, const void *above)
{
    ENTRIES_EACH(params, entry) {
        const struct entry *other = entry_at(above, entry_index(params, entry));
        if (other && other->layout.text == entry->layout.text && other->legend == entry->legend &&
            other->use == entry->use && other->pick == entry->pick &&
            other->sealed == entry->sealed)
            entry->drawing = shared_keep(other->drawing);
    }
}

void vaults_check_fit(const void *params, const struct grid *grid, struct error *error)
{
    ENTRIES_EACH(params, entry)
        if (entry->count && !entry->fits)
            error_add(
                error, entry->location,
                "the vault %s cannot fit in a %dx%d grid, with a tile to spare inside the ring",
                name_of(entry), grid->width, grid->height);
}

/* Room for the start */

static bool is_at(const struct entry *entry, int place)
{
    return entry->fits && entry->count && entry->at.kind == place;
}

struct start_room vaults_start_room(const void *params, const struct join_params *join)
{
    struct start_room room = {0};
    ENTRIES_EACH(params, entry) {
        room.margin = MAX(room.margin, is_at(entry, AT_START) ? entry->reach + join->width : 0);
        if (is_at(entry, AT_TILE))
            room.vaults = ((const struct list_params *)params)->entries;
    }
    return room;
}

bool start_room_allows(const struct start_room *room, const struct grid *grid, struct tile tile)
{
    ENTRIES_EACH(&(struct list_params){room->vaults}, entry)
        if (is_at(entry, AT_TILE) &&
            grid_moves(grid, tile, entry->at.tile) <= entry->reach + room->margin)
            return false;
    return grid_is_within_margin(grid, tile, room->margin);
}

struct tile start_room_pick(const struct start_room *room, const struct grid *grid, struct rng rng)
{
    int margin = MIN(room->margin, (MIN(grid->width, grid->height) - 3) / 2), tries = 0;
    struct grid inner = {.width = grid->width - 2 * margin, .height = grid->height - 2 * margin};
    struct tile tile;
    do
        tile = tile_moved(grid_random_tile(&inner, &rng), (struct tile){margin, margin});
    while (!start_room_allows(room, grid, tile) && ++tries < START_TRIES);
    return tile;
}

struct rng start_room_hash(const struct start_room *room, struct rng hash)
{
    ENTRIES_EACH(&(struct list_params){room->vaults}, entry)
        if (is_at(entry, AT_TILE))
            hash = rng_branch(rng_branch_pair(hash, entry->at.tile.col, entry->at.tile.row),
                              (uint64_t)(entry->reach + room->margin));
    return rng_branch(hash, (uint64_t)room->margin);
}
