/* The choice of tool and material, and the line under the map that shows it. */
#include "explorer/commands.h"
#include "tui/theme.h"

enum {
    LABEL_SIZE = 48,
    ROOM_FOR_ALL = 76, /* a narrower bar shows only the tool in use */
    SAMPLE_WIDTH = 3,
};

/* The parts of the bar that can be clicked. Those before these are the tools, by their kind. */
enum { BAR_MATERIAL = TOOL_KINDS, BAR_SELECT, BAR_PARTS };

void list_tools(const struct explorer *explorer, argument_list *arguments)
{
    (void)explorer;
    for (int kind = 0; kind < TOOL_KINDS; kind++)
        arguments_add(arguments, tool_names[kind], "A tool for painting and selecting", kind);
}

void action_tool(struct explorer *explorer, int way)
{
    explorer->painter.tool.kind = (enum tool_kind)way;
}

void action_next_tool(struct explorer *explorer)
{
    action_tool(explorer, ((int)explorer->painter.tool.kind + 1) % TOOL_KINDS);
}

/* Large brushes grow in larger steps. */
void action_size(struct explorer *explorer, int way)
{
    struct tool *tool = &explorer->painter.tool;
    int step = MAX((tool->radius - (way < 0)) / 4 * 2, 1);
    if (tool_has_radius(*tool))
        tool->radius = CLAMP(tool->radius + way * step, 0, TOOL_MAX_RADIUS);
    else
        editor_say(&explorer->editor, TONE_PLAIN, "Only the brush and the line have a size");
}

void action_hollow(struct explorer *explorer)
{
    struct tool *tool = &explorer->painter.tool;
    if (tool_can_be_hollow(*tool))
        tool->hollow = !tool->hollow;
    else
        editor_say(&explorer->editor, TONE_PLAIN, "Only a box or a hexagon can be hollow");
}

void list_kinds(const struct explorer *explorer, argument_list *arguments)
{
    const struct catalogue *catalogue = editor_layer(&explorer->editor)->map.catalogue;
    KINDS_EACH(catalogue, kind) {
        arguments_add(arguments, catalogue->kinds[kind].name,
                      phrase_of("The tile whose glyph is %c", catalogue->kinds[kind].glyph).text,
                      catalogue->kinds[kind].glyph);
    }
}

/* `way` is the kind's glyph. */
void action_kind(struct explorer *explorer, int way)
{
    const struct catalogue *catalogue = editor_layer(&explorer->editor)->map.catalogue;
    enum tile_kind kind = catalogue_kind_by_glyph(catalogue, (uint32_t)way);
    if (kind == NO_KIND)
        return;
    explorer->painter.material = material_of_kind(kind);
    explorer->painter.selects = false;
}

void action_select(struct explorer *explorer)
{
    struct painter *painter = &explorer->painter;
    painter->selects = !painter->selects;
    if (!painter->selects || painter->gesture != GESTURE_NONE)
        return;
    painter->tool.kind = tool_has_radius(painter->tool) ? TOOL_BOX : painter->tool.kind;
    painter->tool.hollow = false;
}

/* Writes what a part says, which is nothing if it has no room, and returns its width. */
static int write_label(const struct explorer *explorer, int part, int width, char label[LABEL_SIZE])
{
    const struct painter *painter = &explorer->painter;
    const struct catalogue *catalogue = editor_layer(&explorer->editor)->map.catalogue;
    struct tool tool = painter->tool;
    struct material material = explorer_material(explorer);
    bool in_use = part == (int)tool.kind;
    label[0] = '\0';
    if (part == BAR_MATERIAL)
        snprintf(label, LABEL_SIZE, "%*s %s%s ", SAMPLE_WIDTH, "",
                 material_name(&material, catalogue),
                 material.type == MATERIAL_BIOME ? " biome" : "");
    else if (part == BAR_SELECT && (painter->selects || width >= ROOM_FOR_ALL))
        snprintf(label, LABEL_SIZE, " select ");
    else if (in_use && tool_has_radius(tool))
        snprintf(label, LABEL_SIZE, " %s %d ", tool_names[part], 2 * tool.radius + 1);
    else if (in_use || (part < TOOL_KINDS && width >= ROOM_FOR_ALL))
        snprintf(label, LABEL_SIZE, " %s%s ",
                 in_use && tool.hollow && tool_can_be_hollow(tool) ? "hollow " : "",
                 tool_names[part]);
    return canvas_text_width(&(struct canvas){.unicode = true}, label);
}

void paint_bar_click(struct explorer *explorer, int x)
{
    struct tool *tool = &explorer->painter.tool;
    char label[LABEL_SIZE];
    int part = explorer->painter.gesture == GESTURE_PIECE ? BAR_PARTS : 0;
    while (part < BAR_PARTS && (x -= write_label(explorer, part, explorer->room.x, label)) >= 0)
        part++;
    if (part == (int)tool->kind && tool_can_be_hollow(*tool))
        action_hollow(explorer);
    else if (part < TOOL_KINDS)
        action_tool(explorer, part);
    else if (part == BAR_MATERIAL)
        open_materials(explorer);
    else if (part == BAR_SELECT)
        action_select(explorer);
}

static int draw_parts(const struct explorer *explorer, const struct scene *scene,
                      const struct canvas *canvas, int y)
{
    const struct painter *painter = &explorer->painter;
    int x = 0;
    for (int part = 0; part < BAR_PARTS; part++) {
        char label[LABEL_SIZE];
        write_label(explorer, part, canvas->width, label);
        bool chosen = part == BAR_SELECT ? painter->selects : part == (int)painter->tool.kind;
        bool paints = part == BAR_MATERIAL && !painter->selects;
        struct style style = chosen ? THEME_CHOSEN : paints ? THEME_STRONG : THEME_DIM;
        int next = canvas_text(canvas, x, y, style, label);
        struct material material = explorer_material(explorer);
        if (paints)
            legend_draw_sample(canvas, x + 1, y, legend_sample(scene, &material, canvas));
        x = next;
    }
    return x;
}

void paint_bar_draw(const struct explorer *explorer, const struct scene *scene,
                    const struct canvas *canvas, int y)
{
    const struct painter *painter = &explorer->painter;
    theme_clear_line(canvas, y, THEME_TEXT);
    if (painter->draft.refusal[0] && painter->gesture != GESTURE_NONE) {
        canvas_text(canvas, 1, y, THEME_BAD, painter->draft.refusal);
        return;
    }
    int x = painter->gesture == GESTURE_PIECE
                ? canvas_print(canvas, 0, y, THEME_CHOSEN, " %s %d tiles ",
                               painter->use == PIECE_COPY ? "copy" : "move",
                               plane_count(&painter->piece->own))
                : draw_parts(explorer, scene, canvas, y);
    const char *const targets[][2] = {[ON_LEVEL] = {"on the finished cave", "on the cave"},
                                      [ON_STATE] = {"on the algorithm's tiles", "on raw tiles"}};
    const char *target = targets[painter->target][0];
    if (x + (int)strlen(target) + 2 > canvas->width)
        target = targets[painter->target][1];
    if (painter->sheet)
        target = sheet_is_sample(painter->sheet) ? "on the sample" : "on the vault";
    canvas_text(canvas, MAX(canvas->width - (int)strlen(target) - 1, x + 1), y,
                painter->target == ON_LEVEL ? THEME_GOOD : THEME_BAD, target);
}
