/* Writes a finished drawing as a block of text, and reads it back up to the first mistake. */
#include "tiles/drawing.h"

#define HEX_DIGITS "0123456789abcdef"

enum { HEX = 16 };

static const char *const floor_words[] = {"flat", "noise", "pooled", NULL};

/* The words that begin the lines after the tiles. The first few may come only once. */
enum { START, EXIT, ISLANDS, BIOME_ROWS, HEIGHT_ROWS, THING, KEY, LOCK, VAULT };
static const char *const words[] = {"start", "exit", "islands", "biomes", "heights",
                                    "thing", "key",  "lock",    "vault",  NULL};
_Static_assert(THING + THING_KEY == KEY && THING + THING_LOCK == LOCK, "a type is an offset");

static int height_digits(const struct scenery *scenery)
{
    return scenery->tallest < HEX ? 1 : 2;
}

static size_t row_start(const struct grid *grid, int row)
{
    return (size_t)grid_slot(grid, (struct tile){0, row});
}

/* Writing */

static void write_own_row(struct sink *text, const char *word, char glyph, const char *name)
{
    sink_format(text, "%s %c", word, glyph);
    block_put_name(text, name);
    sink_put_char(text, '\n');
}

/* Names each kind and biome in use that a reader could not know by its glyph. */
static void write_own_rows(const struct drawing *drawing, struct sink *text)
{
    const struct catalogue *catalogue = drawing->map.catalogue;
    KINDS_EACH(catalogue, kind) {
        const struct kind_row *row = &catalogue->kinds[kind];
        if (row->glyph != builtin_catalogue.kinds[kind].glyph &&
            (kind < BUILTIN_KINDS || tile_map_count(&drawing->map, kind)))
            write_own_row(text, "kind", row->glyph, row->name);
    }
    for (int biome = BUILTIN_BIOMES; drawing->scenery && biome < catalogue->biome_count; biome++)
        if (memchr(drawing->scenery->biomes, biome, grid_slots(&drawing->grid)))
            write_own_row(text, "biome", catalogue->biomes[biome].initial,
                          catalogue->biomes[biome].name);
}

static void write_objects(const struct tile_map *map, struct sink *text)
{
    if (tile_exists(map->start))
        sink_format(text, "start [%d, %d]\n", map->start.col, map->start.row);
    if (tile_exists(map->exit))
        sink_format(text, "exit [%d, %d]\n", map->exit.col, map->exit.row);
    LIST_EACH(map->things, thing) {
        thing_write(thing, thing->at, text);
        if (thing->group)
            sink_format(text, " group %d", thing->group);
        if (thing->data) {
            SCOPED_MEMORY char *data = node_format(tile_map_data(map, thing));
            sink_format(text, " data %s", data);
        }
        sink_put_char(text, '\n');
    }
    LIST_EACH(map->vaults, vault) {
        sink_put(text, words[VAULT]);
        block_put_tile(text, vault->at);
        block_put_name(text, vault->name);
        if (vault->span_count) {
            sink_format(text, " turn %d tiles", vault->turn);
            block_put_spans(text, map->vault_spans.items + vault->first_span, vault->span_count);
        }
        sink_put_char(text, '\n');
    }
}

static void write_scenery(const struct drawing *drawing, struct sink *text)
{
    const struct scenery *scenery = drawing->scenery;
    const struct grid *grid = &drawing->grid;
    char initials[MAX_BIOMES + 1];
    catalogue_initials(drawing->map.catalogue, initials);
    sink_format(text, "islands %d\nbiomes\n", drawing->islands);
    for (int row = 0; row < grid->height; row++)
        block_put_row(text, scenery->biomes + row_start(grid, row), grid->width, initials);
    sink_format(text, "heights %d %s\n", scenery->tallest,
                floor_words[scenery->raised_floor + scenery->level_pools]);
    int digits = height_digits(scenery);
    for (int row = 0; row < grid->height; row++) {
        const uint8_t *heights = scenery->relief + row_start(grid, row);
        uint8_t pairs[2 * GRID_MAX_SIDE];
        for (int i = 0; digits == 2 && i < 2 * grid->width; i++)
            pairs[i] = (uint8_t)(i % 2 ? heights[i / 2] % HEX : heights[i / 2] / HEX);
        block_put_row(text, digits == 2 ? pairs : heights, digits * grid->width, HEX_DIGITS);
    }
}

void drawing_write_block(const struct drawing *drawing, struct sink *text)
{
    const struct grid *grid = &drawing->grid;
    char glyphs[MAX_KINDS + 1];
    catalogue_glyphs(drawing->map.catalogue, glyphs);
    sink_format(text, "%s %dx%d\n", shape_names[grid->shape], grid->width, grid->height);
    write_own_rows(drawing, text);
    sink_put(text, "tiles\n");
    for (int row = 0; row < grid->height; row++) {
        uint8_t kinds[GRID_MAX_SIDE];
        tile_map_get_row(&drawing->map, row, kinds);
        block_put_row(text, kinds, grid->width, glyphs);
    }
    write_objects(&drawing->map, text);
    if (drawing->scenery)
        write_scenery(drawing, text);
}

/* Reading */

struct parser {
    struct block_reader block;
    struct drawing *drawing;
    struct scenery *scenery;
    struct plane occupied; /* the tiles that have a thing */
};

/* Reads the rest of a line such as `kind _ "mud"`. Only the name of such a kind is known. */
static bool read_own_row(struct block_reader *block, bool is_kind, struct catalogue *catalogue)
{
    char glyph = 0, name[NAME_SIZE];
    if (!block_take_glyph(block, &glyph) || !block_take_name(block, name, sizeof name))
        return false;
    int before = catalogue->kind_count + catalogue->biome_count;
    enum tile_kind kind = is_kind ? catalogue_need_kind(catalogue, name, TILE_FLOOR) : NO_KIND;
    enum biome biome = is_kind ? NO_BIOME : catalogue_need_biome(catalogue, name, BIOME_ROCK);
    if (catalogue->kind_count + catalogue->biome_count == before && kind != TILE_SECRET)
        return block_fail(block, "%s is built in, named twice or one too many", name);
    *(is_kind ? &catalogue->kinds[kind].glyph : &catalogue->biomes[biome].initial) = glyph;
    return block_end_line(block);
}

/* Reads the lines up to `tiles`, and returns the drawing that they call for. */
static struct drawing *read_head(struct block_reader *block)
{
    enum { TILES, OWN_KIND };
    static const char *const head_words[] = {"tiles", "kind", "biome", NULL};
    struct grid grid = {0};
    int shape = block_take_word(block, shape_names), word = -1;
    bool ok =
        shape >= 0 && block_take_size(block, (enum shape)shape, &grid) && block_end_line(block);
    SCOPED_SHARE struct catalogue *catalogue = catalogue_make();
    while (ok && (word = block_take_word(block, head_words)) > TILES)
        ok = read_own_row(block, word == OWN_KIND, catalogue);
    catalogue_seal(catalogue);
    return ok && word == TILES ? drawing_make(&grid, catalogue) : NULL;
}

static bool read_tiles(struct block_reader *block, struct drawing *drawing)
{
    char glyphs[MAX_KINDS + 1];
    catalogue_glyphs(drawing->map.catalogue, glyphs);
    struct row_decoder decoder = row_decoder_make(glyphs);
    const struct grid *grid = &drawing->grid;
    for (int row = 0; row < grid->height; row++) {
        uint8_t kinds[GRID_MAX_SIDE];
        if (!block_end_line(block) ||
            !block_take_row(block, &decoder, grid->width, grid, row, kinds))
            return false;
        tile_map_fill_row(&drawing->map, row, kinds);
    }
    return true;
}

static bool read_biomes(struct parser *parser)
{
    char initials[MAX_BIOMES + 1];
    catalogue_initials(parser->drawing->map.catalogue, initials);
    struct row_decoder decoder = row_decoder_make(initials);
    const struct grid *grid = &parser->drawing->grid;
    bool ok = true;
    for (int row = 0; ok && row < grid->height; row++)
        ok = block_end_line(&parser->block) &&
             block_take_row(&parser->block, &decoder, grid->width, NULL, row,
                            parser->scenery->biomes + row_start(grid, row));
    return ok;
}

static bool read_heights(struct parser *parser)
{
    struct block_reader *block = &parser->block;
    struct scenery *scenery = parser->scenery;
    const struct grid *grid = &parser->drawing->grid;
    int floor = -1;
    if (!block_take_number(block, "the tallest height", 1, UINT8_MAX, &scenery->tallest) ||
        (floor = block_take_word(block, floor_words)) < 0)
        return false;
    scenery->raised_floor = floor >= 1;
    scenery->level_pools = floor == 2;
    struct row_decoder decoder = row_decoder_make(HEX_DIGITS);
    for (int row = 0, digits = height_digits(scenery); row < grid->height; row++) {
        uint8_t values[2 * GRID_MAX_SIDE], *heights = scenery->relief + row_start(grid, row);
        if (!block_end_line(block) ||
            !block_take_row(block, &decoder, digits * grid->width, NULL, row, values))
            return false;
        for (int col = 0; col < grid->width; col++) {
            int height = digits == 2 ? HEX * values[2 * col] + values[2 * col + 1] : values[col];
            if (height < 1 || height > scenery->tallest) {
                block->at -= (ptrdiff_t)digits * (grid->width - col);
                return block_fail(block, "expected a height from 1 to %d", scenery->tallest);
            }
            heights[col] = (uint8_t)height;
        }
    }
    return true;
}

static bool take_floor(struct parser *parser, struct tile *tile)
{
    return block_take_tile(&parser->block, &parser->drawing->grid, tile) &&
           (plane_get(&parser->drawing->map.walkable, *tile) ||
            block_fail(&parser->block, "[%d, %d] cannot be walked on", tile->col, tile->row));
}

/* Takes the rest of the line as YAML. */
static bool read_data(struct parser *parser, struct thing *thing)
{
    struct block_reader *block = &parser->block;
    size_t length = strcspn(block->at, "\n");
    SCOPED_MEMORY char *text = alloc_format("%.*s", (int)length, block->at);
    SCOPED(yaml_tree_free) struct yaml_tree tree = {0};
    block->at += length;
    if (!yaml_tree_parse_value(&tree, text, block->location, block->error))
        return false;
    thing->data = tile_map_add_data(&parser->drawing->map, tree.root);
    return true;
}

static bool read_thing(struct parser *parser, enum thing_type type)
{
    struct block_reader *block = &parser->block;
    struct thing thing = {.type = type};
    if (!take_floor(parser, &thing.at))
        return false;
    if (plane_get(&parser->occupied, thing.at))
        return block_fail(block, "[%d, %d] already has a thing", thing.at.col, thing.at.row);
    if (!thing_parse(block, &thing) ||
        (block_has(block, "group") &&
         !block_take_number(block, "a number", 1, GRID_MAX_TILES, &thing.group)) ||
        (block_has(block, "data") && !read_data(parser, &thing)))
        return false;
    plane_put(&parser->occupied, thing.at, true);
    LIST_ADD(parser->drawing->map.things, thing);
    return true;
}

static bool read_vault(struct parser *parser)
{
    struct block_reader *block = &parser->block;
    const struct grid *grid = &parser->drawing->grid;
    char name[VAULT_NAME_SIZE];
    struct tile at = NO_TILE;
    SCOPED_MEMORY span_list spans = {0};
    int turn = 0;
    bool ok = block_take_tile(block, grid, &at) && block_take_name(block, name, sizeof name) &&
              (!block_has(block, "turn") ||
               block_take_number(block, "a turn", 0, grid->facts->side_count - 1, &turn)) &&
              (!block_has(block, "tiles") || block_take_spans(block, grid, &spans));
    if (ok)
        tile_map_add_vault(&parser->drawing->map, name, at, turn, &spans);
    return ok;
}

static bool read_line(struct parser *parser, int word)
{
    struct drawing *drawing = parser->drawing;
    switch (word) {
    case START:
    case EXIT:
        return take_floor(parser, word == START ? &drawing->map.start : &drawing->map.exit) &&
               (!tile_same(drawing->map.start, drawing->map.exit) ||
                block_fail(&parser->block, "the exit is where the start is"));
    case ISLANDS:
        return block_take_number(&parser->block, "a count", 0, grid_interior(&drawing->grid),
                                 &drawing->islands);
    case BIOME_ROWS:
        return read_biomes(parser);
    case HEIGHT_ROWS:
        return read_heights(parser);
    case VAULT:
        return read_vault(parser);
    default:
        return read_thing(parser, (enum thing_type)(word - THING));
    }
}

/* Reads what follows the tiles. Each of these lines and blocks may be left out. */
static bool read_rest(struct parser *parser)
{
    bool seen[VAULT + 1] = {0};
    while (block_end_line(&parser->block)) {
        if (!*parser->block.at)
            return true;
        int word = block_take_word(&parser->block, words);
        if (word >= 0 && word < THING && seen[word])
            return block_fail(&parser->block, "`%s` is given twice", words[word]);
        if (word < 0 || !read_line(parser, word))
            return false;
        seen[word] = true;
    }
    return false;
}

const struct drawing *drawing_parse_block(const char *key, const char *text,
                                          struct location location, struct error *error)
{
    struct parser parser = {.block = block_open(key, text, location, error)};
    SCOPED_SHARE struct drawing *drawing = parser.drawing = read_head(&parser.block);
    if (!drawing)
        return NULL;
    drawing->scenery = parser.scenery = scenery_make(&drawing->grid, 1, false);
    memset(parser.scenery->relief, 1, grid_slots(&drawing->grid));
    memset(parser.scenery->biomes, BIOME_ROCK, grid_slots(&drawing->grid));
    parser.occupied = plane_make(&drawing->grid);
    bool ok = read_tiles(&parser.block, drawing) && read_rest(&parser);
    plane_free(&parser.occupied);
    things_sort(&drawing->map.things);
    return ok ? shared_keep(drawing_seal(drawing)) : NULL;
}
