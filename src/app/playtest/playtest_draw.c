/* Draws the screens of a visit to a study, with their status line and key hints. */
#include <stdlib.h>
#include <string.h>

#include "playtest/playtest_state.h"
#include "tui/theme.h"
#include "views/view.h"

static const char *last_label(const struct playtest *playtest)
{
    return playtest->study->maps.items[playtest_last_walk(playtest)->map].label;
}

static void write_heading(struct page *page, const char *heading, const char *text)
{
    page_print(page, THEME_ACCENT, "%s", heading);
    page->y++;
    if (*text) {
        page_print(page, THEME_TEXT, "%s", text);
        page->y++;
    }
}

static void write_intro(const void *context, struct page *page)
{
    const struct playtest *playtest = context;
    write_heading(page, playtest->study->title, playtest->study->intro);
    page_print(page, THEME_DIM,
               "Your moves, times and answers are recorded under a code. Write it down: if you "
               "are cut off, it brings you back to where you were.");
    page->y++;
    page_print(page, THEME_STRONG, "Your code is %s", playtest->code);
    page_print(page, THEME_TEXT, "If you have one already, press r.");
}

static void write_code(const void *context, struct page *page)
{
    const struct playtest *playtest = context;
    write_heading(page, "Go on where you left off", "Type the code that you had.");
    page_field(page, &playtest->typed_code);
}

static void write_menu(const void *context, struct page *page)
{
    const struct playtest *playtest = context;
    const struct study *study = playtest->study;
    write_heading(page, study->order == ORDER_BALANCED ? "Your maps, in order" : "Choose a map",
                  "");
    for (int i = 0; i < (int)study->maps.count; i++) {
        int map = playtest->menu[i];
        bool done = participant_walk(&playtest->journal.participant, map) != NULL;
        page_item(page, i == playtest->cursor, done ? THEME_DIM : THEME_TEXT, "Map %s%s",
                  study->maps.items[map].label, done ? "  (done)" : "");
    }
}

static void write_help(const void *context, struct page *page)
{
    const struct playtest *playtest = context;
    const struct game *game = &playtest->trial.game;
    const struct layer *last = &game->world.layers[game->world.layer_count - 1];
    write_heading(page, "How to walk", "");
    page_print(page, THEME_TEXT, "You are %c. Reach %c to finish.%s", GLYPH_PLAYER,
               layer_has_treasure(last) ? GLYPH_TREASURE : GLYPH_EXIT,
               last->index ? " The way leads down through several levels, by the > of each." : "");
    if (game_layer(game)->settings->play.collision == COLLISION_RESPAWN)
        page_print(page, THEME_TEXT, "Touching a wall sends you back to the start.");
    if (things_locks(&game_layer(game)->map.things, THING_LOCK))
        page_print(page, THEME_TEXT, "A locked door, such as A, opens once you have its key, a.");
    page->y++;
    if (playtest->study->view == STUDY_FIRST_PERSON)
        page_print(page, THEME_TEXT,
                   "Up and Down, or w and s, walk. Left and Right turn. a and d step sideways.");
    else
        page_print(page, THEME_TEXT,
                   "Move with the arrows, w a s d, h j k l or the keypad. y u b n go diagonally.");
    page->y++;
    page_print(page, THEME_TEXT, "If you are stuck, q gives up this map.");
}

static void write_give_up(const void *context, struct page *page)
{
    (void)context;
    write_heading(page, "Give up this map?", "You cannot come back to it.");
}

static void write_arrival(const void *context, struct page *page)
{
    const struct playtest *playtest = context;
    bool finished = playtest_last_walk(playtest)->state == WALK_FINISHED;
    page_print(page, finished ? THEME_GOOD : THEME_ACCENT,
               finished ? "You made it through map %s." : "You left map %s unfinished.",
               last_label(playtest));
    page->y++;
    page_print(page, THEME_TEXT, "Press Enter to %s.",
               playtest->study->questions[AFTER_EACH_MAP].count ? "say what you thought of it"
                                                                : "go on");
}

static void write_question(const void *context, struct page *page)
{
    const struct playtest *playtest = context;
    const struct questionnaire *questionnaire = &playtest->questionnaire;
    static const char *const headings[OCCASIONS] = {"Question", "Before you begin: question",
                                                    "To finish: question"};
    page_print(page, THEME_ACCENT, "%s %d of %d", headings[questionnaire->occasion],
               questionnaire->current + 1, questionnaire->count);
    page->y++;
    form_draw(&questionnaire->forms[questionnaire->current], page);
}

static void write_thanks(const void *context, struct page *page)
{
    const struct playtest *playtest = context;
    write_heading(page, "Thank you", playtest->study->outro);
    page_print(page, THEME_TEXT, "That was the last map. Everything is saved under your code, %s.",
               playtest->code);
}

static const struct {
    void (*write)(const void *context, struct page *page); /* NULL for the map */
    const char *hints;                                     /* NULL for the question's own */
    bool on_a_map;
} screens[] = {
    [VISIT_INTRO] = {write_intro, "Enter begin|q leave|r resume", false},
    [VISIT_CODE] = {write_code, "Enter resume|Esc back", false},
    [VISIT_MENU] = {write_menu, "Enter walk it|arrows choose|q leave for now", false},
    [VISIT_WALK] = {NULL, "arrows move|q give up|? help", true},
    [VISIT_HELP] = {write_help, "Esc back to the map", true},
    [VISIT_GIVE_UP] = {write_give_up, "Enter give up|Esc keep walking", true},
    [VISIT_ARRIVAL] = {write_arrival, "Enter go on", true},
    [VISIT_QUESTION] = {write_question, NULL, true},
    [VISIT_THANKS] = {write_thanks, "q leave", false},
};

/* The code keeps its place however little room there is for the rest. */
static void draw_status(const struct playtest *playtest, const struct canvas *canvas)
{
    int code_x = MAX(canvas->width - (int)strlen("code ") - CODE_SIZE, 0);
    struct canvas left = canvas_part(canvas, (struct rect){0, 0, code_x - 1, 1});
    struct style strong = THEME_STATUS;
    strong.ink = THEME_GOLD;
    strong.flags |= STYLE_BOLD;
    theme_clear_line(canvas, 0, THEME_STATUS);
    bool asked_once =
        playtest->screen == VISIT_QUESTION && playtest->questionnaire.occasion != AFTER_EACH_MAP;
    if (screens[playtest->screen].on_a_map && !asked_once) {
        const struct game *game = &playtest->trial.game;
        int x = canvas_print(&left, 1, 0, strong, "Map %s", last_label(playtest));
        x = canvas_print(&left, x + 2, 0, THEME_STATUS, "%zu of %zu",
                         playtest->journal.participant.walks.count, playtest->study->maps.count);
        if (playtest->screen == VISIT_WALK && game->world.layer_count > 1)
            x = canvas_print(&left, x + 2, 0, THEME_STATUS, "level %d/%d", game->play.depth + 1,
                             game->world.layer_count);
        if (playtest->screen == VISIT_WALK)
            news_draw_keys(game_visit(game, game->play.depth)->keys, &left, x + 2, 0, THEME_STATUS);
    } else {
        canvas_text(&left, 1, 0, THEME_STATUS, playtest->study->title);
    }
    int x = canvas_text(canvas, code_x, 0, THEME_STATUS, "code ");
    canvas_text(canvas, x, 0, strong, playtest->code);
}

/* Draws the page or the map, and returns the advice to show, or NULL for the greeting. */
static const char *draw_body(struct playtest *playtest, const struct canvas *body)
{
    if (playtest->screen != VISIT_WALK) {
        bool more = page_show(body, &playtest->scroll, screens[playtest->screen].write, playtest);
        return more ? "Press Down for more." : "";
    }
    if (!trial_draw(&playtest->trial, body)) {
        playtest->cramped = true;
        return "A larger window would show more.";
    }
    if (playtest->trial.news[0])
        return playtest->trial.news;
    bool greet =
        !playtest_last_walk(playtest)->moves && playtest->study->view != STUDY_FIRST_PERSON;
    return greet ? NULL : "";
}

static void draw_hints(const struct playtest *playtest, const struct canvas *canvas, int y)
{
    const struct questionnaire *questionnaire = &playtest->questionnaire;
    const char *own = screens[playtest->screen].hints;
    if (playtest->screen == VISIT_MENU && playtest->study->order == ORDER_BALANCED)
        own = "Enter walk it|q leave for now";
    const char *back = own ? "Esc change answers|" : "Esc back|";
    char *hints =
        alloc_format("%s%s", playtest_can_go_back(playtest) ? back : "",
                     own ? own : form_hints(&questionnaire->forms[questionnaire->current]));
    theme_hints(canvas, y, hints);
    free(hints);
}

void playtest_draw(void *self, const struct canvas *canvas)
{
    struct playtest *playtest = self;
    struct canvas body =
        canvas_part(canvas, (struct rect){0, 1, canvas->width, canvas->height - 3});
    const char *advice = draw_body(playtest, &body);

    int y = canvas->height - 2;
    theme_clear_line(canvas, y, THEME_TEXT);
    if (playtest->message)
        canvas_text(canvas, 1, y, playtest->message_is_error ? THEME_BAD : THEME_GOOD,
                    playtest->message);
    else if (advice)
        canvas_text(canvas, 1, y, THEME_TEXT, advice);
    else
        news_draw_greeting(game_layer(&playtest->trial.game), canvas, y);
    draw_hints(playtest, canvas, y + 1);
    draw_status(playtest, canvas);
}
