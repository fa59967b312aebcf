#include "explorer/panels/panel.h"

#include "base/text.h"

static bool applies(const struct panel *panel, const struct panel_key *row)
{
    return (!row->when || row->when & panel->situation) && (!row->applies || row->applies(panel));
}

enum reply panel_send(struct panel *panel, struct editor *editor, struct event event)
{
    if (panel->refresh)
        panel->refresh(panel, editor);
    for (int i = 0; i < panel->key_count; i++) {
        const struct panel_key *row = &panel->keys[i];
        int way = 0;
        if (applies(panel, row) && key_set_has(&row->keys, event_key(event), &way))
            return row->act(panel, editor, way);
    }
    return panel->handle ? panel->handle(panel, editor, event) : REPLY_UNUSED;
}

void panel_hints(const struct panel *panel, char *text, size_t size)
{
    text[0] = '\0';
    for (int i = 0; i < panel->key_count; i++)
        if (panel->keys[i].hint && applies(panel, &panel->keys[i]))
            text_append(text, size, "%s%s", text[0] ? "|" : "", panel->keys[i].hint);
}

enum reply panel_close(struct panel *panel, struct editor *editor, int way)
{
    (void)panel, (void)editor, (void)way;
    return REPLY_CLOSE;
}
