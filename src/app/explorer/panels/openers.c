#include "explorer/panels/openers.h"

#include "explorer/panels/append_panel.h"
#include "explorer/panels/compare_panel.h"
#include "explorer/panels/open_panel.h"
#include "explorer/panels/save_panel.h"
#include "explorer/panels/seed_plot.h"
#include "explorer/panels/settings_panel.h"
#include "world/frozen.h"

/* Returns whether the layer in view is generated. If it is frozen, this says what it lacks. */
static bool check_not_frozen(struct editor *editor, const char *lacks)
{
    const struct layer *layer = editor_layer(editor);
    if (layer_is_frozen(layer))
        editor_say(editor, TONE_PLAIN, "Layer %d is frozen, so it has no %s; Z thaws it",
                   layer->index + 1, lacks);
    return !layer_is_frozen(layer);
}

void open_append(struct explorer *explorer)
{
    if (check_not_frozen(&explorer->editor, "stages to add to"))
        explorer_open_panel(explorer, append_panel_open(&explorer->editor));
}

void open_settings(struct explorer *explorer)
{
    explorer_open_panel(explorer, settings_panel_open(&explorer->editor));
}

void open_compare(struct explorer *explorer)
{
    if (check_not_frozen(&explorer->editor, "algorithms to compare"))
        explorer_open_panel(explorer, compare_panel_open(&explorer->editor));
}

void open_seed_plot(struct explorer *explorer)
{
    if (check_not_frozen(&explorer->editor, "seeds to compare"))
        explorer_open_panel(explorer, seed_plot_open(&explorer->editor));
}

void open_sources(struct explorer *explorer)
{
    explorer_open_panel(explorer, open_panel_open(explorer->fits_window ? &explorer->room : NULL));
}

void open_export(struct explorer *explorer, const struct format *format)
{
    explorer_open_panel(explorer,
                        save_panel_open_export(&explorer->editor, &explorer->view_options, format));
}

void open_save(struct explorer *explorer)
{
    explorer_open_panel(explorer, save_panel_open(&explorer->view_options));
}
