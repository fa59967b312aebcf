#include "explorer/paint_bar.h"

#include <stdio.h>
#include <string.h>

#include "explorer/legend.h"
#include "tui/theme.h"

enum {
    LABEL_SIZE = 48,
    ROOM_FOR_ALL = 76, /* a narrower bar shows only the tool in use */
    SAMPLE_WIDTH = 3,
};

/* Writes what a part says, which is nothing if it has no room, and returns its width. */
static int write_label(const struct painter *painter, const struct catalogue *catalogue, int part,
                       int width, char label[LABEL_SIZE])
{
    struct tool tool = painter->tool;
    struct material material = painter_material(painter);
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

int paint_bar_locate(const struct painter *painter, const struct catalogue *catalogue, int width,
                     int x)
{
    char label[LABEL_SIZE];
    int part = 0;
    while (part < BAR_PARTS && (x -= write_label(painter, catalogue, part, width, label)) >= 0)
        part++;
    return painter->gesture == GESTURE_PIECE ? BAR_PARTS : part;
}

static int draw_parts(const struct painter *painter, const struct scene *scene,
                      const struct canvas *canvas, int y)
{
    int x = 0;
    for (int part = 0; part < BAR_PARTS; part++) {
        char label[LABEL_SIZE];
        write_label(painter, scene->layer->map.catalogue, part, canvas->width, label);
        bool chosen = part == BAR_SELECT ? painter->selects : part == (int)painter->tool.kind;
        bool paints = part == BAR_MATERIAL && !painter->selects;
        int next = canvas_text(canvas, x, y,
                               chosen   ? THEME_CHOSEN
                               : paints ? THEME_STRONG
                                        : THEME_DIM,
                               label);
        struct material material = painter_material(painter);
        if (paints)
            legend_draw_sample(canvas, x + 1, y, legend_sample(scene, &material, canvas));
        x = next;
    }
    return x;
}

void paint_bar_draw(const struct painter *painter, const struct scene *scene,
                    const struct canvas *canvas, int y)
{
    theme_clear_line(canvas, y, THEME_TEXT);
    if (painter->draft.refusal[0] && painter->gesture != GESTURE_NONE) {
        canvas_text(canvas, 1, y, THEME_BAD, painter->draft.refusal);
        return;
    }
    int x = painter->gesture == GESTURE_PIECE
                ? canvas_print(canvas, 0, y, THEME_CHOSEN, " %s %d tiles ",
                               painter->use == PIECE_COPY ? "copy" : "move",
                               plane_count(&painter->piece->own))
                : draw_parts(painter, scene, canvas, y);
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
