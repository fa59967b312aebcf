/* What the rest of the explorer knows of the panels. */
#ifndef HEXCAVE_EXPLORER_PANELS_PANELS_H
#define HEXCAVE_EXPLORER_PANELS_PANELS_H

#include "explorer/panels/panel.h"
#include "explorer/panels/settings_labels.h"

/* Returns false if the event is not the panel's. The panel may have closed, and been freed. */
bool panel_handle(struct panel *panel, struct event event);
int64_t panel_tick(struct panel *panel, int64_t now, bool *changed);
void panel_draw(struct panel *panel, const struct canvas *canvas);
const struct plane *panel_lit_tiles(struct panel *panel);
void panel_free(struct panel *panel);

void open_palette(struct explorer *explorer);
void open_help(struct explorer *explorer);
void open_metrics(struct explorer *explorer);
void open_notes(struct explorer *explorer);
void open_rules(struct explorer *explorer);
void open_materials(struct explorer *explorer);
void open_append(struct explorer *explorer);
void open_compare(struct explorer *explorer);
void open_seed_plot(struct explorer *explorer);
void open_sources(struct explorer *explorer);
void open_save(struct explorer *explorer);
void open_settings(struct explorer *explorer);
void open_rule_gallery(struct explorer *explorer);
void open_export(struct explorer *explorer, const struct format *format);
void open_setting(struct explorer *explorer, const struct setting *setting);
void open_addition(struct explorer *explorer, const struct setting *setting);

#endif
