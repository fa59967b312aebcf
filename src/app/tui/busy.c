#include "tui/busy.h"

#include "tui/theme.h"

enum { BOX_WIDTH = 40, BOX_HEIGHT = 3 };

void busy_draw(const struct canvas *canvas, const char *work, int64_t done, int64_t total)
{
    struct canvas box = theme_dialog(canvas, BOX_WIDTH, BOX_HEIGHT, NULL);
    canvas_text(&box, 0, 0, THEME_TEXT, work);

    double share = total > 0 ? (double)CLAMP(done, 0, total) / (double)total : 0;
    struct rect bar = {0, 1, box.width - (int)sizeof "100%", 1};
    canvas_fill(&box, bar, canvas_glyph(&box, u'─', '-'), THEME_DIM);
    canvas_print(&box, bar.width, 1, THEME_TEXT, " %3d%%", (int)(100 * share));
    bar.width = (int)(share * bar.width);
    canvas_fill(&box, bar, canvas_glyph(&box, u'█', '='), THEME_ACCENT);
    canvas_text(&box, 0, 2, THEME_DIM, "Esc cancels");
}
