/* The public functions that describe the library: its presets, metrics, kinds and biomes. */
#include "api/handle.h"
#include "formats/preset.h"

_Static_assert((int)HEXCAVE_BIOME_COLOUR == (int)BIOME_COLOUR, "colours are passed on as they are");

const char *hexcave_version(void)
{
    return HEXCAVE_VERSION;
}

static hexcave_allocator host;

static void tell_host(void)
{
    if (host.out_of_memory)
        host.out_of_memory(host.context);
}

void hexcave_set_allocator(const hexcave_allocator *allocator)
{
    host = allocator ? *allocator : (hexcave_allocator){0};
    alloc_set_allocator((struct allocator){host.resize, host.release, host.context});
    alloc_set_failure_handler(tell_host);
}

const char *hexcave_preset_name(int index)
{
    for (const struct builtin *builtin = builtin_presets; builtin->name; builtin++)
        if (builtin - builtin_presets == index)
            return builtin->name;
    return NULL;
}

const char *hexcave_preset_text(const char *name)
{
    const struct builtin *builtin = name ? builtin_find(name) : NULL;
    return builtin ? builtin->text : NULL;
}

const char *hexcave_metric_name(int index)
{
    return index >= 0 && index < METRICS ? metric_table[index].name : NULL;
}

const hexcave_kind *hexcave_nth_kind(hexcave_world *world, int index)
{
    if (!world || index < 0 || index >= world->world.catalogue->kind_count)
        return NULL;
    const struct kind_row *rows = world->world.catalogue->kinds, *row = &rows[index];
    world->kinds[index] = (hexcave_kind){
        .name = row->name,
        .like = rows[row->like].name,
        .colour = row->colour,
        .cost = row->cost,
        .glyph = row->glyph,
        .walkable = row->walkable,
        .opaque = row->opaque,
        .glows = row->glows,
        .optional = row->optional,
        .hidden = row->hidden,
    };
    return &world->kinds[index];
}

const hexcave_kind *hexcave_kind_of(hexcave_world *world, char glyph)
{
    return world ? hexcave_nth_kind(
                       world, (int)catalogue_kind_by_glyph(world->world.catalogue, (uint8_t)glyph))
                 : NULL;
}

const hexcave_biome *hexcave_nth_biome(hexcave_world *world, int index)
{
    if (!world || index < 0 || index >= world->world.catalogue->biome_count)
        return NULL;
    const struct catalogue *catalogue = world->world.catalogue;
    const struct biome_row *row = &catalogue->biomes[index];
    world->biomes[index] = (hexcave_biome){
        .name = row->name,
        .like = catalogue->biomes[row->like].name,
        .pool = catalogue->kinds[row->pool].name,
        .colour = row->colour,
        .initial = row->initial,
    };
    return &world->biomes[index];
}

const hexcave_biome *hexcave_biome_of(hexcave_world *world, char initial)
{
    return world ? hexcave_nth_biome(
                       world, (int)catalogue_biome_by_initial(world->world.catalogue, initial))
                 : NULL;
}

/* An unknown glyph gets a row of zeros. */
static const struct kind_row *builtin_kind(char glyph)
{
    enum tile_kind kind = catalogue_kind_by_glyph(&builtin_catalogue, (uint8_t)glyph);
    return &builtin_catalogue.kinds[kind == NO_KIND ? BUILTIN_KINDS : kind];
}

const char *hexcave_kind_name(char glyph)
{
    return *builtin_kind(glyph)->name ? builtin_kind(glyph)->name : NULL;
}

bool hexcave_is_walkable(char glyph)
{
    return builtin_kind(glyph)->walkable;
}

bool hexcave_is_opaque(char glyph)
{
    return builtin_kind(glyph)->opaque;
}

const char *hexcave_biome_name(char initial)
{
    enum biome biome = catalogue_biome_by_initial(&builtin_catalogue, initial);
    return biome == NO_BIOME ? NULL : builtin_catalogue.biomes[biome].name;
}
