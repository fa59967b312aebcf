#include "explorer/panels/switches_draw.h"

#include "tiles/catalogue.h"
#include "tui/theme.h"

/* A switch is drawn between two columns that are for its brackets. In a long row they overlap. */
enum { SWITCH_WIDTH = 3, LABEL_WIDTH = 7, MOST_WIDE_SWITCHES = 9 };

static int x_of(struct switchboard board, const struct switch_row *row, int index)
{
    if (board.setting->truth_table)
        return 1 + index * (SWITCH_WIDTH + 1);
    return LABEL_WIDTH + index * (SWITCH_WIDTH - (row->count > MOST_WIDE_SWITCHES));
}

static void draw_tile(const struct canvas *line, int x, bool open)
{
    const struct style wall = {0x8A8A8A, 0x444444, 0}, floor = {0x000000, 0xD0D0D0, 0};
    canvas_put(line, x, 0, (uint32_t)tile_kinds[open ? TILE_FLOOR : TILE_WALL].glyph,
               open ? floor : wall);
}

static void draw_count(struct rule_switch which, bool wide, const struct canvas *line, int x)
{
    const struct style styles[] = {
        [SWITCH_OFF] = THEME_DIM,
        [SWITCH_ON] = {0x000000, 0x87D787, STYLE_STANDOUT},
        [SWITCH_MIXED] = {0xFFFFFF, 0x005F00, STYLE_BOLD},
    };
    canvas_fill(line, (struct rect){x + !wide, 0, SWITCH_WIDTH - !wide, 1}, ' ',
                styles[which.state]);
    canvas_put(line, x + 1, 0, (uint32_t)(which.letter ? which.letter : '0' + which.number),
               styles[which.state]);
}

void switches_draw(struct switchboard board, int row, int marked, const struct canvas *line)
{
    struct switch_row all = switches_row(board, row);
    struct rule_switch first = all.switches[0];
    struct style label = marked < 0 ? THEME_TEXT : THEME_ACCENT;
    if (first.letter)
        canvas_print(line, 4, 0, label, "%c%d", "BS"[first.survival], first.number);
    else if (!board.setting->truth_table)
        canvas_print(line, 1, 0, label, "%5s", first.survival ? "lives" : "born");
    for (int i = 0; i < all.count; i++) {
        if (board.setting->truth_table)
            draw_tile(line, x_of(board, &all, i) + 1, all.switches[i].state == SWITCH_ON);
        else
            draw_count(all.switches[i], all.count <= MOST_WIDE_SWITCHES, line,
                       x_of(board, &all, i));
    }
    if (marked >= 0) {
        canvas_put(line, x_of(board, &all, marked), 0, '[', THEME_CHOSEN);
        canvas_put(line, x_of(board, &all, marked) + SWITCH_WIDTH - 1, 0, ']', THEME_CHOSEN);
    }
}

void switches_draw_cases(struct switchboard board, const struct canvas *line)
{
    struct switch_row all = switches_row(board, 0);
    for (int i = 0; i < all.count; i++)
        for (int tile = 0; tile < SWITCH_WIDTH; tile++)
            draw_tile(line, x_of(board, &all, i) + tile,
                      all.switches[i].number >> (SWITCH_WIDTH - 1 - tile) & 1);
}

int switches_locate(struct switchboard board, int row, int x)
{
    struct switch_row all = switches_row(board, row);
    for (int i = 0; i < all.count; i++)
        if (x >= x_of(board, &all, i) && x < x_of(board, &all, i + 1))
            return i;
    return -1;
}
