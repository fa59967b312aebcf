/* Draws the screens of a visit to a study, with their status line and key hints. */
#include "playtest/playtest.h"
#include "tui/theme.h"

enum { WIDEST_PAGE = 66, ITEM_INDENT = 2, NO_FOCUS = -1 };

/* A column of text in the middle of a canvas, which scrolls when it is too long. */
struct page {
    struct canvas canvas;
    int y;     /* the next row; add 1 for a gap */
    int focus; /* the row that must stay in view, or NO_FOCUS */
};

/* Adds a paragraph, wrapped to the page's width. */
PRINTF_LIKE(3, 4) static void print(struct page *page, struct style style, const char *format, ...)
{
    SCOPED_MEMORY char *text = ALLOC_ARGUMENTS(format);
    page->y = canvas_paragraph(&page->canvas, page->y, style, text);
}

/* Adds an item of a menu, and frees its text. The one that is chosen gets the focus. */
static void add_item(struct page *page, bool chosen, struct style style, char *text)
{
    const struct canvas *canvas = &page->canvas;
    struct canvas rest =
        canvas_part(canvas, (struct rect){ITEM_INDENT, 0, canvas->width, canvas->height});
    if (chosen)
        canvas_put(canvas, 0, page->y, '>', THEME_ACCENT);
    page->y = canvas_paragraph(&rest, page->y, chosen ? THEME_CHOSEN : style, text);
    page->focus = chosen ? page->y - 1 : page->focus;
    free(text);
}

static void add_field(struct page *page, const struct field *field)
{
    canvas_put(&page->canvas, 0, page->y, '>', THEME_ACCENT);
    field_draw(field, &page->canvas, ITEM_INDENT, page->y);
    page->focus = page->y++;
}

static void add_heading(struct page *page, const char *heading, const char *text)
{
    page->y = canvas_paragraph(&page->canvas, page->y, THEME_ACCENT, heading) + 1;
    if (*text)
        page->y = canvas_paragraph(&page->canvas, page->y, THEME_TEXT, text) + 1;
}

static void add_scale(struct page *page, const struct form *form)
{
    const struct question *question = form->question;
    const struct canvas *canvas = &page->canvas;
    int pitch = CLAMP(canvas->width / question->option_count, 3, 8), x = 0;
    for (int rating = 1; rating <= question->option_count; rating++) {
        bool chosen = rating == form->chosen;
        x = canvas_print(
            canvas, (rating - 1) * pitch, page->y, chosen ? THEME_CHOSEN : THEME_STATUS,
            pitch > 5 ? (chosen ? "[ %d ]" : "  %d  ") : (chosen ? "[%d]" : " %d "), rating);
    }
    page->y++;
    int low = canvas_text_width(canvas, question->low);
    int high = canvas_text_width(canvas, question->high);
    if (low + 2 + high <= x) {
        canvas_text(canvas, 0, page->y, THEME_DIM, question->low);
        canvas_text(canvas, x - high, page->y++, THEME_DIM, question->high);
    } else {
        if (low)
            print(page, THEME_DIM, "1: %s", question->low);
        if (high)
            print(page, THEME_DIM, "%d: %s", question->option_count, question->high);
    }
    if (form->chosen)
        page->focus = page->y - 1;
}

static void write_question(const struct playtest *playtest, struct page *page)
{
    static const char *const headings[OCCASIONS] = {"Question", "Before you begin: question",
                                                    "To finish: question"};
    const struct form *form = &playtest->forms[playtest->current];
    const struct question *question = form->question;
    print(page, THEME_ACCENT, "%s %zu of %zu", headings[question->occasion], question->index + 1,
          playtest->study->asked[question->occasion]);
    page->y = canvas_paragraph(&page->canvas, page->y + 1, THEME_STRONG, question->ask) + 1;
    if (question->is_scale)
        add_scale(page, form);
    else if (!question->option_count)
        add_field(page, &form->field);
    else
        for (int i = 1; i <= question->option_count; i++)
            add_item(page, i == form->chosen, THEME_TEXT,
                     alloc_format("%d  %s", i, question->options[i - 1]));
}

static void write_help(const struct playtest *playtest, struct page *page)
{
    const struct game *game = &playtest->trial.game;
    const struct layer *last = &game->world.layers[game->world.layer_count - 1];
    add_heading(page, "How to walk", "");
    print(page, THEME_TEXT, "You are %c. Reach %c to finish.%s", GLYPH_PLAYER,
          layer_has_treasure(last) ? GLYPH_TREASURE : GLYPH_EXIT,
          last->index ? " The way leads down through several levels, by the > of each." : "");
    if (game_layer(game)->settings->play.collision == COLLISION_RESPAWN)
        print(page, THEME_TEXT, "Touching a wall sends you back to the start.");
    if (things_locks(&game_layer(game)->map.things, THING_LOCK))
        print(page, THEME_TEXT, "A locked door, such as A, opens once you have its key, a.");
    print(page, THEME_TEXT, "\n%s\n\nIf you are stuck, q gives up this map.",
          playtest->study->view == STUDY_FIRST_PERSON
              ? "Up and Down, or w and s, walk. Left and Right turn. a and d step sideways."
              : "Move with the arrows, w a s d, h j k l or the keypad. y u b n go diagonally.");
}

static void add_outcome(struct page *page, const struct study *study, const struct walk *walk)
{
    bool finished = walk->state == WALK_FINISHED;
    print(page, finished ? THEME_GOOD : THEME_ACCENT,
          finished ? "You made it through map %s." : "You left map %s unfinished.",
          study->maps.items[walk->map].label);
}

/* Writes any screen but the map, and returns the hints for its keys. */
static const char *write_page(const struct playtest *playtest, struct page *page)
{
    const struct study *study = playtest->study;
    const struct participant *participant = &playtest->journal.participant;
    bool in_order = study->order == ORDER_BALANCED;
    switch (playtest->screen) {
    case VISIT_INTRO:
        add_heading(page, study->title, study->intro);
        print(page, THEME_DIM,
              "Your moves, times and answers are recorded under a code. Write it down: if you "
              "are cut off, it brings you back to where you were.");
        print(page, THEME_STRONG, "\nYour code is %s", playtest->code);
        print(page, THEME_TEXT, "If you have one already, press r.");
        return "Enter begin|q leave|r resume";
    case VISIT_CODE:
        add_heading(page, "Go on where you left off", "Type the code that you had.");
        add_field(page, &playtest->typed_code);
        return "Enter resume|Esc back";
    case VISIT_MENU:
        add_heading(page, in_order ? "Your maps, in order" : "Choose a map", "");
        for (int i = 0; i < (int)study->maps.count; i++) {
            bool done = participant_has_walked(participant, playtest->menu[i]);
            add_item(page, i == playtest->cursor, done ? THEME_DIM : THEME_TEXT,
                     alloc_format("Map %s%s", study->maps.items[playtest->menu[i]].label,
                                  done ? "  (done)" : ""));
        }
        return in_order ? "Enter walk it|q leave for now"
                        : "Enter walk it|arrows choose|q leave for now";
    case VISIT_HELP:
        write_help(playtest, page);
        return "Esc back to the map";
    case VISIT_GIVE_UP:
        add_heading(page, "Give up this map?", "You cannot come back to it.");
        return "Enter give up|Esc keep walking";
    case VISIT_ARRIVAL:
        add_outcome(page, study, participant_last_walk(participant));
        print(page, THEME_TEXT, "\nPress Enter to %s.",
              study->asked[AFTER_EACH_MAP] ? "say what you thought of it" : "go on");
        return "Enter go on";
    case VISIT_QUESTION:
        write_question(playtest, page);
        const struct form *form = &playtest->forms[playtest->current];
        if (!form->question->option_count)
            return *form->field.text ? "Enter answer" : "Enter skip";
        return form->question->is_scale ? "arrows/digits choose|Enter answer"
                                        : "arrows choose|Enter answer";
    default:
        add_heading(page, "Thank you", study->outro);
        print(page, THEME_TEXT, "That was the last map. Everything is saved under your code, %s.",
              playtest->code);
        return "q leave";
    }
}

/* The last two lines of the screen. Without advice, the player is told where to go. */
struct footer {
    const char *advice, *hints;
};

static struct footer draw_page(struct playtest *playtest, const struct canvas *canvas)
{
    int width = MIN(canvas->width - 2, WIDEST_PAGE), room = canvas->height;
    struct rect column = {(canvas->width - width) / 2, 0, width, room};
    struct page page = {canvas_part(canvas, column), 0, NO_FOCUS};
    write_page(playtest, &page); /* to learn its length */

    int scroll = page.focus == NO_FOCUS ? playtest->scroll : page.focus - room + 1;
    playtest->scroll = CLAMP(scroll, 0, MAX(page.y - room, 0));
    canvas_fill(canvas, canvas_area(canvas), ' ', THEME_TEXT);
    page.y = page.y < room ? (room - page.y) / 3 : -playtest->scroll;
    const char *hints = write_page(playtest, &page);
    return (struct footer){page.y > room ? "Press Down for more." : "", hints};
}

static struct footer draw_walk(struct playtest *playtest, const struct canvas *canvas)
{
    struct footer footer = {playtest->trial.news.text, "arrows move|q give up|? help"};
    if (!trial_draw(&playtest->trial, canvas)) {
        playtest->cramped = true;
        footer.advice = "A larger window would show more.";
    } else if (!*footer.advice && playtest->study->view != STUDY_FIRST_PERSON &&
               !participant_last_walk(&playtest->journal.participant)->moves) {
        footer.advice = NULL;
    }
    return footer;
}

/* The code keeps its place however little room there is for the rest. */
static void draw_status(const struct playtest *playtest, const struct canvas *canvas)
{
    const struct participant *participant = &playtest->journal.participant;
    const struct study *study = playtest->study;
    int code_x = MAX(canvas->width - (int)strlen("code ") - CODE_SIZE, 0);
    struct canvas left = canvas_part(canvas, (struct rect){0, 0, code_x - 1, 1});
    struct style strong = {THEME_GOLD, THEME_BAR, STYLE_STANDOUT | STYLE_BOLD};
    theme_clear_line(canvas, 0, THEME_STATUS);
    if (playtest->screen < VISIT_WALK ||
        (playtest->screen == VISIT_QUESTION && playtest->occasion != AFTER_EACH_MAP)) {
        canvas_text(&left, 1, 0, THEME_STATUS, study->title);
    } else {
        const struct game *game = &playtest->trial.game;
        int x = canvas_print(&left, 1, 0, strong, "Map %s",
                             study->maps.items[participant_last_walk(participant)->map].label);
        x = canvas_print(&left, x + 2, 0, THEME_STATUS, "%zu of %zu", participant->walks.count,
                         study->maps.count);
        if (playtest->screen == VISIT_WALK && game->world.layer_count > 1)
            x = canvas_print(&left, x + 2, 0, THEME_STATUS, "level %d/%d", game->play.depth + 1,
                             game->world.layer_count);
        if (playtest->screen == VISIT_WALK)
            news_draw_keys(game_visit(game, game->play.depth)->keys, &left, x + 2, 0, THEME_STATUS);
    }
    int x = canvas_text(canvas, code_x, 0, THEME_STATUS, "code ");
    canvas_text(canvas, x, 0, strong, playtest->code);
}

void playtest_draw(void *self, const struct canvas *canvas)
{
    struct playtest *playtest = self;
    int y = canvas->height - 2;
    struct canvas body = canvas_part(canvas, (struct rect){0, 1, canvas->width, y - 1});
    struct footer footer =
        (playtest->screen == VISIT_WALK ? draw_walk : draw_page)(playtest, &body);

    theme_clear_line(canvas, y, THEME_TEXT);
    if (playtest->message)
        canvas_text(canvas, 1, y, playtest->message_is_error ? THEME_BAD : THEME_GOOD,
                    playtest->message);
    else if (footer.advice)
        canvas_text(canvas, 1, y, THEME_TEXT, footer.advice);
    else
        news_draw_greeting(game_layer(&playtest->trial.game), canvas, y);

    const char *back = playtest->screen == VISIT_QUESTION ? "Esc back|" : "Esc change answers|";
    SCOPED_MEMORY char *hints =
        alloc_format("%s%s", playtest_can_go_back(playtest) ? back : "", footer.hints);
    theme_hints(canvas, y + 1, hints);
    draw_status(playtest, canvas);
}
