#include "explorer/panels/panel.h"

#include <stdio.h>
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

/* Appends the words of each hint that has the key of `first`, as in "Enter set; flip; add". */
static void append_uses(const char *first, char *text, size_t size)
{
    size_t key = strcspn(first, " |") + 1, start = strlen(text);
    for (const char *hint = first; *hint; hint += strcspn(hint, "|") + 1) {
        char words[64];
        size_t skipped = hint == first ? 0 : key;
        if (strncmp(hint, first, key) != 0)
            continue;
        snprintf(words, sizeof words, "%.*s", (int)(strcspn(hint, "|") - skipped), hint + skipped);
        if (!strstr(text + start, words))
            text_append(text, size, "%s%s", hint == first ? "" : "; ", words);
    }
}

void panel_all_hints(const struct panel *panel, char *text, size_t size)
{
    char all[1024] = "|";
    for (int i = 0; i <= panel->key_count; i++) {
        const char *hint = i < panel->key_count ? panel->keys[i].hint : panel->more_keys;
        if (hint)
            text_append(all, sizeof all - 2, "%s|", hint);
    }
    text[0] = '\0';
    for (const char *hint = all + 1; strchr(hint, '|'); hint = strchr(hint, '|') + 1) {
        if (memmem(all, strlen(all), hint - 1, strcspn(hint, " |") + 2) != hint - 1)
            continue; /* An earlier hint has the same key. */
        text_append(text, size, "%s", text[0] ? "|" : "");
        append_uses(hint, text, size);
    }
}

enum reply panel_close(struct panel *panel, struct editor *editor, int way)
{
    (void)panel, (void)editor, (void)way;
    return REPLY_CLOSE;
}
