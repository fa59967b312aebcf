/* Finds the tiles that meet a `where` while it is chosen or typed, so that the map can light them.
 */
#ifndef HEXCAVE_EXPLORER_PANELS_PLACE_PREVIEW_H
#define HEXCAVE_EXPLORER_PANELS_PLACE_PREVIEW_H

#include "explorer/panels/settings_rows.h"

/* A zeroed struct shows nothing. */
struct place_preview {
    char *text; /* the place that is shown, or NULL */
    struct settings_row row;
    unsigned version; /* of the editor */
    int layer;

    struct plane tiles; /* zeroed until they are found, and after a mistake */
    char verdict[512];  /* how many they are, or the mistake; "" until that is known */
    enum tone tone;
    int64_t due; /* on a large map, when to look for them; 0 if that is not decided */
};

bool setting_is_place(const struct setting *setting);

/* Shows `text` as the value of the row. If that is no `where`, nothing is shown. */
void place_preview_follow(struct place_preview *preview, struct settings_row row, const char *text,
                          const struct editor *editor);

/* A large map is searched only when the keys pause. This works as the tick of a panel does. */
int64_t place_preview_tick(struct place_preview *preview, const struct editor *editor, int64_t now,
                           bool *changed);

void place_preview_free(struct place_preview *preview);

#endif
