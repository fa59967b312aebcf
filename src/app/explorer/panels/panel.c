/* What all panels do alike. */
#include "explorer/panels/form.h"

void *panel_open(struct explorer *explorer, const struct panel_type *type)
{
    if (!explorer->form_memory)
        explorer->form_memory = alloc_zeroed(1, sizeof *explorer->form_memory);
    struct panel *panel = alloc_zeroed(1, type->size);
    *panel = (struct panel){type,
                            explorer,
                            &explorer->editor,
                            &explorer->form_memory->tuning,
                            explorer->panel,
                            .side = type->side,
                            .widest_side = type->widest_side};
    if (!explorer->panel)
        tuning_begin(panel->tuning, panel->editor);
    if (!type->covers) {
        replay_end(explorer);
        explorer_leave_drawing(explorer);
    }
    motion_stop(&explorer->motion);
    return explorer->panel = panel;
}

void panel_close(void *panel)
{
    struct panel *self = panel;
    self->explorer->panel = self->parent;
    if (self->type->release)
        self->type->release(self);
    free(self);
}

void panels_close_all(struct explorer *explorer)
{
    for (struct panel *panel = explorer->panel, *parent; panel; panel = parent) {
        parent = panel->parent;
        panel_close(panel);
    }
}

static void refresh(struct panel *panel)
{
    if (panel->type->refresh)
        panel->type->refresh(panel);
}

/* Keys */

static bool applies(const struct panel *panel, const struct panel_key *row)
{
    return !row->when || row->when & panel->situation;
}

/* The hint for the help comes before the last, which is the way out. */
void panel_hints(const struct panel *panel, bool offers_help, char text[HINTS_SIZE])
{
    const struct panel_key *keys = panel->type->keys;
    snprintf(text, HINTS_SIZE, "%s", panel->accept ? "Enter set|Esc cancel" : "");
    for (int i = 0; !panel->accept && i < panel->type->key_count; i++)
        if (keys[i].hint && applies(panel, &keys[i]))
            text_append(text, HINTS_SIZE, "%s%s", text[0] ? "|" : "", keys[i].hint);
    char *last = strrchr(text, '|');
    if (last && offers_help && !panel->typing) {
        SCOPED_MEMORY char *way_out = alloc_text(last);
        *last = '\0';
        text_append(text, HINTS_SIZE, "|? help%s", way_out);
    }
}

/* Does what the first row of the table that has the key says, and returns whether there is one. */
static bool press(struct panel *panel, uint32_t key)
{
    for (int i = 0, way = 0; i < panel->type->key_count; i++) {
        const struct panel_key *row = &panel->type->keys[i];
        if (!applies(panel, row) || !key_set_has(&row->keys, key, &way))
            continue;
        if (row->direct)
            row->direct(panel, way);
        else
            row->act(panel);
        return true;
    }
    return false;
}

void panel_ask(struct panel *panel, const char *text, bool (*accept)(void *panel))
{
    if (strlen(text) >= sizeof panel->field.text || strchr(text, '\n')) {
        editor_say(panel->editor, TONE_PLAIN,
                   "This is too long for one line; edit it in the preset");
        return;
    }
    field_set(&panel->field, text);
    panel->accept = accept;
    panel->typing = accept != NULL;
}

void panel_reseed(void *panel)
{
    action_reseed(((struct panel *)panel)->explorer);
}

static bool take_event(struct panel *panel, struct event event)
{
    const struct panel_type *type = panel->type;
    uint32_t key = event_key(event);
    refresh(panel);
    if (panel->accept) {
        if (key == PRESS_ESCAPE || (key == PRESS_ENTER && panel->accept(panel)))
            panel_ask(panel, "", NULL);
        else
            field_handle(&panel->field, event);
        if (panel->done)
            panel_close(panel);
    } else if (press(panel, key) || (type->handle && type->handle(panel, event))) {
        return true;
    } else if (menu_handle(&panel->menu, event)) {
        if (type->moved)
            type->moved(panel, event);
        else if (event.kind == EVENT_CLICK)
            press(panel, PRESS_ENTER);
    } else if (panel->filtering && key != '?' && field_handle(&panel->field, event)) {
        type->filter(panel);
    } else {
        return false;
    }
    return true;
}

bool panel_handle(struct panel *panel, struct event event)
{
    struct editor *editor = panel->editor;
    panel->drawn = false;
    editor->defers_all = panel->type->tunes;
    bool taken = take_event(panel, event);
    editor->defers_all = false;
    return taken;
}

/* Ticks and frames */

/* The frame that answers a key comes before any work that follows from it. */
int64_t panel_tick(struct panel *panel, int64_t now, bool *changed)
{
    if (!panel->type->tick || !panel->drawn)
        return panel->type->tick ? now + 1 : APP_IDLE;
    refresh(panel);
    panel->explorer->gives_way = true;
    int64_t due = panel->type->tick(panel, now, changed);
    panel->explorer->gives_way = false;
    return due;
}

const struct plane *panel_lit_tiles(struct panel *panel)
{
    refresh(panel);
    return panel->lit;
}

void panel_draw(struct panel *panel, const struct canvas *canvas)
{
    panel->canvas = *canvas;
    panel->drawn = true;
    refresh(panel);
    panel->type->draw(panel, canvas);
}

void panel_draw_list(struct panel *panel, const struct canvas *list, line_drawer *draw)
{
    menu_draw(&panel->menu, &panel->canvas, list, draw, panel);
}

struct canvas panel_draw_form(struct panel *panel, const struct canvas *inside, int help_rows,
                              line_drawer *draw)
{
    int rows = inside->height - MIN(help_rows, inside->height / 2);
    struct canvas list = canvas_rows(inside, 0, rows), help = canvas_rows(inside, rows, help_rows);
    panel_draw_list(panel, &list, draw);
    canvas_fill(&help, (struct rect){0, 0, help.width, 1}, canvas_glyph(&help, u'─', '-'),
                THEME_FAINT);
    return help;
}
