#include "tiles/legend.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

struct legend *legend_make(void)
{
    return alloc_zeroed(1, sizeof(struct legend));
}

struct legend *legend_clone(const struct legend *legend)
{
    struct legend *clone = alloc_copy(legend, 1, sizeof *legend);
    LIST_UNSHARE(clone->meanings);
    return clone;
}

void legend_free(struct legend *legend)
{
    if (legend)
        free(legend->meanings.items);
    free(legend);
}

static const struct meaning *find_defined(const struct legend *legend, uint32_t glyph)
{
    for (size_t i = 0; legend && i < legend->meanings.count; i++)
        if (legend->meanings.items[i].glyph == glyph)
            return &legend->meanings.items[i];
    return NULL;
}

static struct meaning meaning_of_lock(char glyph)
{
    bool key = glyph >= GLYPH_FIRST_KEY;
    int lock = __builtin_ctz(things_lock_of_glyph(glyph));
    return (struct meaning){(uint32_t)glyph, MEANS_THING, key ? TILE_FLOOR : TILE_DOOR,
                            thing_of_lock(key ? THING_KEY : THING_LOCK, lock, NO_TILE)};
}

bool legend_find(const struct legend *legend, uint32_t glyph, struct meaning *meaning)
{
    const struct meaning *defined = find_defined(legend, glyph);
    if (defined)
        *meaning = *defined;
    else if (glyph == GLYPH_START || glyph == GLYPH_EXIT)
        *meaning = (struct meaning){glyph, glyph == GLYPH_START ? MEANS_START : MEANS_EXIT,
                                    .kind = TILE_FLOOR};
    else if (glyph < ASCII_GLYPHS && things_lock_of_glyph((char)glyph))
        *meaning = meaning_of_lock((char)glyph);
    else
        *meaning = (struct meaning){glyph, MEANS_TILE, .kind = tile_kind_by_glyph(glyph)};
    return meaning->kind != TILE_KINDS;
}

bool legend_suits_thing(uint32_t glyph)
{
    return glyph > ' ' && glyph <= '~' && tile_kind_by_glyph(glyph) == TILE_KINDS &&
           glyph != GLYPH_START && glyph != GLYPH_EXIT && glyph != GLYPH_TREASURE &&
           glyph != GLYPH_PLAYER;
}

bool legend_glyph_suits_type(const struct thing *thing)
{
    return thing->type == THING_ITEM ? legend_suits_thing((uint8_t)thing->glyph)
                                     : (unsigned)thing_lock(thing) < MAX_LOCKS;
}

static bool shows_a_thing(const struct legend *legend, char glyph)
{
    for (size_t i = 0; i < legend->meanings.count; i++)
        if (legend->meanings.items[i].thing.glyph == glyph)
            return true;
    return false;
}

/* Returns the glyph after this one that suits a thing and no lock. It wraps round in ASCII. */
static char next_thing_glyph(char glyph)
{
    do
        glyph = (char)(glyph == '~' ? '!' : glyph + 1);
    while (!legend_suits_thing((uint32_t)glyph) || things_lock_of_glyph(glyph));
    return glyph;
}

/* A thing keeps the glyph that it is drawn with if it can, or else takes the next free one. */
static char choose_thing_glyph(const struct legend *legend, uint32_t drawn)
{
    char glyph = (char)(legend_suits_thing(drawn) ? drawn : '%');
    for (int tries = 0; tries < ASCII_GLYPHS; tries++, glyph = next_thing_glyph(glyph))
        if (!shows_a_thing(legend, glyph))
            return glyph;
    return '\0';
}

bool legend_suits_name(const char *text)
{
    if (!*text || strlen(text) >= THING_NAME_SIZE)
        return false;
    while (*text)
        if (!text_is_printable(text_decode(&text)))
            return false;
    return true;
}

/* Returns what a name stands for, with neither a glyph nor a thing filled in. */
static struct meaning meaning_of_name(const char *name)
{
    if (tile_kind_by_name(name) != TILE_KINDS)
        return (struct meaning){.what = MEANS_TILE, .kind = tile_kind_by_name(name)};
    if (text_same_name(name, "start"))
        return (struct meaning){.what = MEANS_START, .kind = TILE_FLOOR};
    if (text_same_name(name, "exit"))
        return (struct meaning){.what = MEANS_EXIT, .kind = TILE_FLOOR};
    return (struct meaning){.what = MEANS_THING, .kind = TILE_FLOOR};
}

bool legend_means_thing(const char *name)
{
    return meaning_of_name(name).what == MEANS_THING;
}

bool legend_add(struct legend *legend, const char *glyph, const char *name,
                struct location location, struct error *error)
{
    const char *rest = glyph;
    struct meaning meaning = meaning_of_name(name);
    meaning.glyph = *rest ? text_decode(&rest) : 0;
    if (!text_is_printable(meaning.glyph) || *rest)
        return error_add(error, location, "legend: \"%.40s\" is not a single character", glyph);
    if (legend->meanings.count == LEGEND_MAX_GLYPHS)
        return error_add(error, location, "legend: it has more than the limit of %d glyphs",
                         LEGEND_MAX_GLYPHS);
    if (!legend_suits_name(name))
        return error_add(error, location,
                         "legend: %s must stand for a kind of tile, start, exit, or a thing's name "
                         "of up to %d bytes",
                         glyph, THING_NAME_SIZE - 1);
    if (meaning.what == MEANS_THING) {
        meaning.thing.glyph = choose_thing_glyph(legend, meaning.glyph);
        memcpy(meaning.thing.name, name, strlen(name) + 1);
        if (!meaning.thing.glyph)
            return error_add(error, location,
                             "legend: there are more things than glyphs to show them");
    }
    LIST_ADD(legend->meanings, meaning);
    return true;
}

const char *legend_name(const struct meaning *meaning)
{
    if (meaning->what == MEANS_TILE)
        return tile_kinds[meaning->kind].name;
    if (meaning->what == MEANS_THING)
        return meaning->thing.name;
    return meaning->what == MEANS_START ? "start" : "exit";
}

bool legend_separate_glyphs(thing_list *things, struct error *error)
{
    const char *owners[ASCII_GLYPHS] = {0};
    THINGS_EACH(*things, thing)
        if (thing->type != THING_ITEM)
            owners[(int)thing->glyph] = "";
    for (size_t i = 0; i < things->count; i++) {
        struct thing *thing = &things->items[i];
        for (int tries = 0; thing->type == THING_ITEM; tries++) {
            if (tries == ASCII_GLYPHS)
                return error_add(error, NO_LOCATION,
                                 "there are more names of things than glyphs to draw them with");
            const char **owner = &owners[(int)thing->glyph];
            *owner = *owner ? *owner : thing->name;
            if (strcmp(*owner, thing->name) == 0)
                break;
            thing->glyph = next_thing_glyph(thing->glyph);
        }
    }
    return true;
}

struct legend *legend_of_things(const thing_list *things)
{
    struct legend *legend = NULL;
    unsigned unpaired = things_unpaired(things);
    THINGS_EACH(*things, thing) {
        if (thing->type != THING_ITEM && !(unpaired >> thing_lock(thing) & 1))
            continue;
        legend = legend ? legend : legend_make();
        if (!shows_a_thing(legend, thing->glyph))
            LIST_ADD(legend->meanings,
                     (struct meaning){(uint32_t)thing->glyph, MEANS_THING, TILE_FLOOR, *thing});
    }
    return legend;
}
