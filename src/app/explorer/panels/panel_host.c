/* Passes the explorer's events, ticks and frames to a panel. */
#include "explorer/panels/panels.h"

#include <stdlib.h>

#include "explorer/panels/material_panel.h"
#include "explorer/state.h"

bool panel_handle(struct panel *panel, struct event event)
{
    enum reply reply = panel_send(panel, &panel->explorer->editor, event);
    if (reply != REPLY_GONE && panel->child)
        explorer_cover(panel->explorer, panel->child);
    else if (reply == REPLY_CLOSE)
        explorer_close_panel(panel->explorer);
    return reply != REPLY_UNUSED;
}

int64_t panel_tick(struct panel *panel, int64_t now, bool *changed)
{
    return panel->tick ? panel->tick(panel, &panel->explorer->editor, now, changed) : APP_IDLE;
}

void panel_draw(struct panel *panel, const struct canvas *canvas)
{
    panel->draw(panel, &panel->explorer->editor, canvas);
}

const struct plane *panel_lit_tiles(struct panel *panel)
{
    return panel->highlight ? panel->highlight(panel, &panel->explorer->editor) : NULL;
}

void panel_free(struct panel *panel)
{
    if (panel->parent)
        panel->parent->child = NULL;
    if (panel->release)
        panel->release(panel);
    free(panel);
}

void open_materials(struct explorer *explorer)
{
    explorer_cover(explorer, material_panel_open(&explorer->editor, &explorer->painter));
}
