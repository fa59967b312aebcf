#include "explorer/panels/panel.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

static bool applies(const struct panel *panel, const struct panel_key *row)
{
    return !row->applies || row->applies(panel);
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

    /* The hint for the help comes before the last, which is the way out. */
    char *last = strrchr(text, '|');
    if (last && !panel->typing) {
        char *way_out = alloc_text(last);
        *last = '\0';
        text_append(text, size, "|? help%s", way_out);
        free(way_out);
    }
}

void panel_all_hints(const struct panel *panel, char *text, size_t size)
{
    text[0] = '\0';
    for (int i = 0; i <= panel->key_count; i++) {
        const char *hint = i < panel->key_count ? panel->keys[i].hint : panel->more_keys;
        if (hint && !strstr(text, hint))
            text_append(text, size, "%s%s", text[0] ? "|" : "", hint);
    }
}

enum reply panel_close(struct panel *panel, struct editor *editor, int way)
{
    (void)panel, (void)editor, (void)way;
    return REPLY_CLOSE;
}
