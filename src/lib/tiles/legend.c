#include "tiles/legend.h"

#define DIGITS "0123456789"

static bool check_name(const struct node *entry, const char *glyph, const char *name,
                       struct error *error)
{
    return thing_suits_name(name) ||
           error_add(error, entry->key_location,
                     "legend: %s must stand for a kind of tile, start, exit, keep, or a thing's "
                     "name of up to %d bytes",
                     glyph, NAME_SIZE - 1);
}

static void check_options(const struct node *entry, struct error *error)
{
    if (entry->count < 1 || entry->count > LEGEND_MAX_OPTIONS)
        error_add(error, entry->location, "legend: %s can choose among 1 to %d meanings, not %d",
                  entry->key, LEGEND_MAX_OPTIONS, entry->count);
    NODE_EACH(entry, option) {
        uint64_t weight = 0;
        if (!check_name(option, entry->key, option->key, error))
            continue;
        if (text_same_name(option->key, "start") || text_same_name(option->key, "exit"))
            error_add(error, option->key_location, "legend: the %s cannot be left to chance",
                      option->key);
        else if (!text_to_unsigned(option->text, &weight) || weight < 1 || weight > MAX_WEIGHT)
            error_add(error, option->location,
                      "legend: the weight of %s must be a whole number from 1 to %d", option->key,
                      MAX_WEIGHT);
    }
}

/* A Tiled map's tiles are given their meanings by numbers, as in 12 or 2..40. */
static bool is_numbered(const char *key)
{
    size_t first = strspn(key, DIGITS),
           second = strncmp(key + first, "..", 2) == 0 ? strspn(key + first + 2, DIGITS) : 0;
    return first > 0 && MAX(first, second) <= 9 && !key[first + (second ? second + 2 : 0)];
}

uint32_t legend_key_glyph(const char *key)
{
    uint32_t glyph = *key ? text_decode(&key) : 0;
    return *key ? 0 : glyph;
}

bool legend_check(const struct node *mapping, struct error *error)
{
    int before = error->count, count = 0;
    if (mapping->kind != NODE_MAPPING)
        return node_fail(mapping, error,
                         "expected a mapping from glyphs to meanings, such as {x: wall, B: boss}");
    NODE_EACH(mapping, entry) {
        if (++count > LEGEND_MAX_GLYPHS)
            return error_add(error, entry->key_location,
                             "legend: it has more than the limit of %d glyphs", LEGEND_MAX_GLYPHS);
        if (!is_numbered(entry->key) && !text_is_printable(legend_key_glyph(entry->key)))
            error_add(error, entry->key_location, "legend: \"%.40s\" is not a single character",
                      entry->key);
        else if (entry->kind == NODE_MAPPING)
            check_options(entry, error);
        else
            check_name(entry, entry->key, entry->text, error);
    }
    return error->count == before;
}

/* Returns what a name stands for, with neither a glyph nor a thing filled in. */
static struct meaning meaning_of_name(const struct catalogue *catalogue, const char *name)
{
    enum tile_kind kind = catalogue_kind_by_name(catalogue, name);
    if (kind != NO_KIND)
        return (struct meaning){.what = MEANS_TILE, .kind = kind};
    if (text_same_name(name, "keep"))
        return (struct meaning){.what = MEANS_KEEP, .kind = TILE_WALL};
    if (text_same_name(name, "start"))
        return (struct meaning){.what = MEANS_START, .kind = TILE_FLOOR};
    if (text_same_name(name, "exit"))
        return (struct meaning){.what = MEANS_EXIT, .kind = TILE_FLOOR};
    return (struct meaning){.what = MEANS_THING, .kind = TILE_FLOOR};
}

bool legend_means_thing(const struct catalogue *catalogue, const char *name)
{
    struct meaning meaning = meaning_of_name(catalogue, name);
    return meaning.what == MEANS_THING || meaning.what == MEANS_KEEP || meaning.kind == TILE_SECRET;
}

struct meaning legend_meaning_of(const struct legend *legend, const char *name, uint32_t glyph)
{
    struct meaning meaning = meaning_of_name(legend->catalogue, name);
    meaning.glyph = glyph;
    meaning.weight = 1;
    if (meaning.what != MEANS_THING)
        return meaning;
    bool taken[ASCII_GLYPHS] = {0};
    LIST_EACH(legend->meanings, other)
        taken[(int)other->thing.glyph] = true;
    char shown = (char)glyph;
    if (!catalogue_suits_thing(legend->catalogue, glyph))
        shown = catalogue_thing_glyph(legend->catalogue, name, taken);
    meaning.thing = thing_named(name, shown);
    return meaning;
}

struct legend legend_read(const struct node *mapping, const struct catalogue *catalogue)
{
    struct legend legend = {.catalogue = catalogue};
    NODE_EACH(mapping, entry) {
        uint32_t glyph = legend_key_glyph(entry->key);
        if (!glyph)
            continue;
        if (entry->kind != NODE_MAPPING) {
            struct meaning meaning = legend_meaning_of(&legend, entry->text, glyph);
            LIST_ADD(legend.meanings, meaning);
        }
        NODE_EACH(entry, option) {
            /* One glyph cannot show several things, so each is shown as its name is elsewhere. */
            struct meaning meaning = legend_meaning_of(&legend, option->key, 0);
            meaning.glyph = glyph;
            meaning.weight = (int)strtol(option->text, NULL, 10);
            LIST_ADD(legend.meanings, meaning);
        }
    }
    return legend;
}

static struct meaning usual_meaning(const struct catalogue *catalogue, uint32_t glyph)
{
    enum tile_kind kind = catalogue_kind_by_glyph(catalogue, glyph);
    if (glyph == GLYPH_START || glyph == GLYPH_EXIT)
        return (struct meaning){glyph, glyph == GLYPH_START ? MEANS_START : MEANS_EXIT,
                                .kind = TILE_FLOOR};
    if (kind != NO_KIND || glyph >= ASCII_GLYPHS || !things_lock_of_glyph((char)glyph))
        return (struct meaning){glyph, MEANS_TILE, .kind = kind};
    bool key = glyph >= GLYPH_FIRST_KEY;
    int lock = __builtin_ctz(things_lock_of_glyph((char)glyph));
    return (struct meaning){glyph, MEANS_THING, key ? TILE_FLOOR : TILE_DOOR,
                            .thing = thing_of_lock(key ? THING_KEY : THING_LOCK, lock, NO_TILE)};
}

size_t legend_find(const struct legend *legend, uint32_t glyph, struct meaning *meaning,
                   size_t *first)
{
    size_t count = 0;
    for (size_t i = legend->meanings.count; i-- > 0;) {
        if (legend->meanings.items[i].glyph == glyph) {
            *first = i;
            count++;
        }
    }
    *meaning = count ? legend->meanings.items[*first] : usual_meaning(legend->catalogue, glyph);
    return count ? count : meaning->kind != NO_KIND;
}

const struct meaning *meanings_pick(const struct meaning *meanings, size_t count, struct rng *rng)
{
    int total = 0;
    for (size_t i = 0; i < count; i++)
        total += meanings[i].weight;
    for (int lot = rng_below(rng, total); lot >= meanings->weight; meanings++)
        lot -= meanings->weight;
    return meanings;
}

/* The name that each glyph stands for, while things are being given theirs. */
struct owners {
    bool taken[ASCII_GLYPHS];
    const char *names[ASCII_GLYPHS];
    struct sink *entries; /* the YAML that says so */
};

/* Returns the glyph that a name has or else gets, which is `wanted` if that is free; or 0. */
static char claim_glyph(struct owners *owners, const struct catalogue *catalogue, const char *name,
                        char wanted)
{
    const char *owner = owners->names[(int)wanted];
    if (owner && strcmp(owner, name) == 0)
        return wanted;
    bool free = !owners->taken[(int)wanted] && catalogue_suits_thing(catalogue, (uint8_t)wanted);
    for (int glyph = 0; !free && glyph < ASCII_GLYPHS; glyph++)
        if (owners->names[glyph] && strcmp(owners->names[glyph], name) == 0)
            return (char)glyph;
    char glyph = (char)(free ? wanted : catalogue_spare_glyph(catalogue, wanted, owners->taken));
    for (char any = '!'; !glyph && any <= '~'; any++)
        if (!owners->taken[(int)any] && catalogue_suits_thing(catalogue, (uint8_t)any) &&
            !things_lock_of_glyph(any))
            glyph = any;
    if (glyph) {
        owners->taken[(int)glyph] = true;
        owners->names[(int)glyph] = name;
        sink_put(owners->entries, owners->entries->text.count ? ", " : "{");
        node_write_quoted((const char[]){glyph, '\0'}, owners->entries);
        sink_put(owners->entries, ": ");
        node_write_quoted(name, owners->entries);
    }
    return glyph;
}

char *legend_explain(const struct tile_map *map, thing_list *things, char *blank,
                     struct error *error)
{
    SCOPED(sink_free) struct sink text = {0};
    const struct catalogue *catalogue = map->catalogue;
    struct owners owners = {.entries = &text};
    owners.taken[(int)catalogue->kinds[TILE_SECRET].glyph] = tile_map_count(map, TILE_SECRET) > 0;
    LIST_EACH(*things, thing)
        owners.taken[(int)thing->glyph] |= thing->type != THING_ITEM;

    /* A vault may have half of a lock, but in a whole map that is taken for a mistake. */
    unsigned unpaired = blank ? 0 : things_unpaired(things);
    bool ok = true;
    LIST_EACH(*things, thing) {
        if (thing->type != THING_ITEM && !(unpaired >> thing_lock(thing) & 1))
            continue;
        if (thing->type != THING_ITEM)
            owners.taken[(int)thing->glyph] = owners.names[(int)thing->glyph];
        ok = ok && (thing->glyph = claim_glyph(&owners, catalogue, thing->name, thing->glyph));
    }
    if (blank && !owners.taken[GLYPH_BLANK] && catalogue_suits_thing(catalogue, GLYPH_BLANK))
        *blank = GLYPH_BLANK;
    else if (blank)
        ok = ok && (*blank = claim_glyph(&owners, catalogue, "keep", GLYPH_BLANK));
    sink_put(&text, text.text.count ? "}" : "");
    if (!ok)
        error_add(error, NO_LOCATION,
                  "there are more names of things than glyphs to draw them with");
    return ok ? sink_take_text(&text) : NULL;
}
