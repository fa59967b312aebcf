/* Writes the setting `paint` as a block of text, and reads it back up to the first mistake. */
#include "algorithms/stage.h"
#include "world/paint.h"

/* Writing */

static void write_tile(struct sink *text, const char *word, struct tile tile)
{
    if (tile_exists(tile))
        sink_format(text, " %s [%d, %d]", word, tile.col, tile.row);
}

static void write_cave(const struct cave *cave, struct sink *text)
{
    sink_put(text, "cave");
    if (cave->seed) {
        sink_put(text, " seed");
        block_put_name(text, cave->seed);
    }
    if (cave->stream)
        sink_format(text, " stream %d", cave->stream);
    if (cave->roll != NO_ROLL)
        sink_format(text, " roll %d", cave->roll);
    if (cave->size.col)
        sink_format(text, " size %dx%d", cave->size.col, cave->size.row);
    if (cave->offset.col || cave->offset.row)
        write_tile(text, "offset", cave->offset);
    write_tile(text, "from", cave->origin);
    write_tile(text, "to", cave->exit);
    sink_put_char(text, '\n');
}

static void write_time(struct edit_time time, struct sink *text)
{
    sink_put(text, "edit ");
    if (time.at.stage < MAX_STAGES)
        sink_format(text, "stage %d ", time.at.stage + 1);
    if (time.algorithm == ANY_ALGORITHM)
        sink_put(text, "end ");
    else
        sink_format(text, "%s step %d ", algorithm_names[time.algorithm], time.at.step);
}

static void write_list(const struct paint *paint, struct edit *list, struct sink *text)
{
    SCOPED_MEMORY struct edit **in_order = edits_in_order(list);
    for (size_t i = 0; i < edits_count(list); i++) {
        if (list == paint->edits)
            write_time(in_order[i]->time, text);
        const struct material *material = &in_order[i]->material;
        if (material->type == MATERIAL_THING)
            thing_write(&material->thing, NO_TILE, text);
        else
            sink_format(text, "%s%s", material->type == MATERIAL_BIOME ? "biome " : "",
                        material_name(material, paint->catalogue));
        block_put_spans(text, in_order[i]->spans, in_order[i]->span_count);
        sink_put_char(text, '\n');
    }
}

static void write_paint(const void *block, struct sink *text)
{
    const struct paint *paint = block;
    write_cave(&paint->cave, text);
    write_list(paint, paint->edits, text);
    write_list(paint, paint->strokes, text);
}

/* Reading */

struct parser {
    struct block_reader block;
    struct grid largest;         /* Paint is kept when the grid shrinks, so it may lie anywhere. */
    struct catalogue *catalogue; /* It learns the names that are not built in. */
    char seed[LONGEST_SEED + 1];
    struct cave cave;
    struct edit *edits, *strokes;
};

static bool read_cave(struct parser *parser)
{
    struct block_reader *block = &parser->block;
    struct cave *cave = &parser->cave;
    struct grid size = {0};
    bool ok = !block_has(block, "seed") ||
              block_take_name(block, (char *)(cave->seed = parser->seed), sizeof parser->seed);
    ok = ok && (!block_has(block, "stream") ||
                block_take_number(block, "a layer's number", 1, MAX_LAYERS, &cave->stream));
    ok = ok && (!block_has(block, "roll") ||
                block_take_number(block, "a roll", 0, MAX_ROLLS, &cave->roll));
    ok = ok && (!block_has(block, "size") || block_take_size(block, SHAPE_SQUARE, &size));
    cave->size = (struct tile){size.width, size.height};
    ok = ok && (!block_has(block, "offset") ||
                (block_take_number(block, "a column", 0, GRID_MAX_SIDE, &cave->offset.col) &&
                 block_take_number(block, "a row", 0, GRID_MAX_SIDE, &cave->offset.row)));
    ok = ok &&
         (!block_has(block, "from") || block_take_tile(block, &parser->largest, &cave->origin));
    ok = ok && (!block_has(block, "to") || block_take_tile(block, &parser->largest, &cave->exit));
    return ok && block_end_line(block);
}

bool paint_parse_time(struct block_reader *block, struct edit_time *time)
{
    int stage = 0;
    *time = EDIT_AT_END;
    if (!block_has(block, "stage"))
        return block_take_word(block, (const char *const[]){"end", "stage", NULL}) >= 0;
    if (!block_take_number(block, "a stage", 1, MAX_STAGES, &stage))
        return false;
    time->at.stage = stage - 1;
    if (block_has(block, "end"))
        return true;
    time->algorithm = block_take_word(block, algorithm_names);
    return time->algorithm >= 0 &&
           (time->algorithm < ALGORITHM_COUNT || block_fail(block, "expected one algorithm")) &&
           block_take_word(block, (const char *const[]){"step", NULL}) >= 0 &&
           block_take_number(block, "a step", 0, STEP_END - 1, &time->at.step);
}

static bool read_name(struct parser *parser, struct material *material)
{
    char name[NAME_SIZE];
    if (!block_take_name(&parser->block, name, sizeof name))
        return false;
    if (material->type == MATERIAL_KIND)
        material->kind = catalogue_need_kind(parser->catalogue, name, TILE_FLOOR);
    else
        material->biome = catalogue_need_biome(parser->catalogue, name, BIOME_ROCK);
    return (material->kind != NO_KIND && material->biome != NO_BIOME) ||
           block_fail(&parser->block, "there are more names than a preset can define");
}

static bool read_material(struct parser *parser, struct material *material)
{
    struct block_reader *block = &parser->block;
    for (enum thing_type type = THING_ITEM; thing_type_words[type]; type++) {
        if (block_has(block, thing_type_words[type])) {
            *material = (struct material){MATERIAL_THING, .thing.type = type};
            return thing_parse(block, &material->thing);
        }
    }
    material->type = block_has(block, "biome")     ? MATERIAL_BIOME
                     : block_has(block, "nothing") ? MATERIAL_NO_THING
                     : block_has(block, "start")   ? MATERIAL_START
                     : block_has(block, "exit")    ? MATERIAL_EXIT
                                                   : MATERIAL_KIND;
    return material->type > MATERIAL_BIOME || read_name(parser, material);
}

static bool check_order(struct block_reader *block, const span_list *spans)
{
    for (size_t i = 1; i < spans->count; i++) {
        struct tile_span before = spans->items[i - 1], span = spans->items[i];
        if (!tile_before((struct tile){before.last, before.row},
                         (struct tile){span.first, span.row}))
            return block_fail(
                block, "the tiles of a line must be in reading order, and each may come only once");
    }
    return spans->count > 0 || block_fail(block, "expected tiles, as in [3, 5] [4-9, 6]");
}

static bool read_line(struct parser *parser)
{
    struct block_reader *block = &parser->block;
    struct edit_time time = EDIT_AT_END;
    struct material material = {0};
    bool is_edit = block_has(block, "edit");
    if ((is_edit && !paint_parse_time(block, &time)) || !read_material(parser, &material))
        return false;
    if (is_edit && (material.type != MATERIAL_KIND || material.kind > TILE_FLOOR))
        return block_fail(block, "an edit sets only wall or floor");
    SCOPED_MEMORY span_list spans = {0};
    struct edit **list = is_edit ? &parser->edits : &parser->strokes;
    if (!block_take_spans(block, &parser->largest, &spans) ||
        (!is_edit && !check_order(block, &spans)))
        return false;
    *list = edits_add(*list, time, material, spans.items, spans.count);
    return block_end_line(block);
}

static const void *parse_paint(const char *key, const char *text, struct location location,
                               struct error *error)
{
    SCOPED_SHARE struct catalogue *catalogue = catalogue_make();
    struct parser parser = {block_open(key, text, location, error),
                            grid_make(SHAPE_SQUARE, GRID_MAX_SIDE, GRID_MAX_SIDE), catalogue,
                            .cave = ANY_CAVE};
    bool ok = !block_has(&parser.block, "cave") || read_cave(&parser);
    while (ok && *parser.block.at)
        ok = read_line(&parser);
    catalogue_seal(catalogue);
    SCOPED_SHARE const struct paint *paint =
        paint_make(catalogue, parser.cave, parser.edits, parser.strokes);
    return ok ? shared_keep(paint) : NULL;
}

const struct block_type paint_block = {parse_paint, write_paint};
