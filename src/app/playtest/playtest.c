/* Takes a participant's keys, fills in their forms, and leads them from screen to screen. */
#include "playtest/playtest.h"

#include <errno.h>
#include <unistd.h>

#include "system/file.h"

/*
 * Text that is typed but not yet submitted is a draft.
 * Drafts are kept in a file beside the participant's own, so that they survive a dropped link. They
 * never reach the results, and each save replaces the file, so erased text is not kept.
 */
#define DRAFTS_FILE "%s/%s.draft"

enum {
    MAX_WRONG_CODES = 10,  /* this many end the visit, so that codes cannot be guessed */
    DRAFT_DELAY_MS = 1000, /* the longest that typed text goes unsaved */
};

static void go_to(struct playtest *playtest, enum visit_screen screen)
{
    playtest->screen = screen;
    playtest->scroll = 0;
}

/* Returns false, so that a caller can report and fail at once. */
static bool show_error(struct playtest *playtest, const char *message)
{
    playtest->message = message;
    playtest->message_is_error = true;
    return false;
}

/* Returns the error for a write that is about to be tried. Only the last failure is kept. */
static struct error *new_failure(struct playtest *playtest)
{
    error_clear(&playtest->failure);
    return &playtest->failure;
}

static bool record(struct playtest *playtest, struct entry entry)
{
    return journal_add(&playtest->journal, &entry, new_failure(playtest)) ||
           show_error(playtest, "That could not be saved. Try again.");
}

/* Returns how a draft's line begins: with its map, or 0 before all and -1 after, and its number. */
static char *draft_prefix(const struct playtest *playtest, size_t question)
{
    int list = playtest->occasion == BEFORE_ALL_MAPS ? 0 : -1;
    if (playtest->occasion == AFTER_EACH_MAP)
        list = participant_last_walk(&playtest->journal.participant)->map + 1;
    return alloc_format("\n%d %zu ", list, question + 1);
}

/*
 * Fills in the answers and drafts of an occasion, and goes to the first that is due or the last. A
 * line that is not a draft for these questions is ignored, since no result depends on it.
 */
static void open_questions(struct playtest *playtest, enum occasion occasion)
{
    const struct study *study = playtest->study;
    const answer_list *answers = participant_answers(&playtest->journal.participant, occasion);
    SCOPED_MEMORY char *path = alloc_format(DRAFTS_FILE, playtest->folder, playtest->code);
    SCOPED_MEMORY char *bytes = NULL;
    bool found = file_read(path, sizeof playtest->forms, &bytes, &(size_t){0}, &(struct error){0});
    SCOPED_MEMORY char *drafts = alloc_format("\n%s", found ? bytes : "");

    playtest->occasion = occasion;
    playtest->current = MIN(answers->count, study->asked[occasion] - 1);
    for (size_t i = 0; i < study->asked[occasion]; i++) {
        struct form *form = &playtest->forms[i];
        const char *answer = i < answers->count ? answers->items[i] : "";
        *form = (struct form){.question = &study->questions.items[study->first[occasion] + i]};
        form->chosen = question_find_option(form->question, answer);

        SCOPED_MEMORY char *prefix = draft_prefix(playtest, i);
        const char *line = strstr(drafts, prefix), *text = line ? line + strlen(prefix) : answer;
        text_append(form->field.text, sizeof form->field.text, "%.*s", (int)strcspn(text, "\n"),
                    text);
        text_make_printable(form->field.text);
        form->field.caret = strlen(form->field.text);
    }
}

static bool write_drafts(const struct playtest *playtest, struct error *error)
{
    const answer_list *answers =
        participant_answers(&playtest->journal.participant, playtest->occasion);
    struct sink drafts = {0};
    for (size_t i = 0; i < playtest->study->asked[playtest->occasion]; i++) {
        const struct form *form = &playtest->forms[i];
        SCOPED_MEMORY char *prefix = draft_prefix(playtest, i);
        if (!form->question->option_count &&
            strcmp(form->field.text, i < answers->count ? answers->items[i] : "") != 0)
            sink_format(&drafts, "%s%s\n", prefix + 1, form->field.text);
    }
    SCOPED_MEMORY char *text = sink_take_text(&drafts);
    SCOPED_MEMORY char *path = alloc_format(DRAFTS_FILE, playtest->folder, playtest->code);
    struct file file;
    if (!*text)
        return unlink(path) == 0 || errno == ENOENT || error_add_errno(error, path, "remove");
    if (!file_begin(&file, path, error))
        return false;
    fputs(text, file.stream);
    return file_commit(&file, error);
}

bool playtest_save_drafts(struct playtest *playtest)
{
    bool due = playtest->drafts_due != APP_IDLE;
    playtest->drafts_due = APP_IDLE;
    return !due || write_drafts(playtest, new_failure(playtest)) ||
           show_error(playtest, "What you have typed could not be saved.");
}

/* Moves the menu's cursor to the nearest unwalked map in a direction, if there is one. */
static void move_cursor(struct playtest *playtest, int from, int step)
{
    for (int at = from + step; at >= 0 && at < (int)playtest->study->maps.count; at += step) {
        if (!participant_has_walked(&playtest->journal.participant, playtest->menu[at])) {
            playtest->cursor = at;
            return;
        }
    }
}

/* Returns whether the order of the maps is settled. In a balanced study that takes an entry. */
static bool has_order(const struct playtest *playtest)
{
    return playtest->study->order != ORDER_BALANCED || playtest->journal.participant.row;
}

/* Goes to whatever the participant's file says is next. */
static void go_to_next_task(struct playtest *playtest)
{
    const struct participant *participant = &playtest->journal.participant;
    int task = participant_task(participant, playtest->study);
    trial_free(&playtest->trial);
    if (task == TASK_WALK) {
        playtest->trial = trial_start(playtest->study, participant_last_walk(participant));
        playtest->cramped = false;
        go_to(playtest, VISIT_WALK);
    } else if (task == TASK_CHOOSE_MAP) {
        if (!has_order(playtest) && /* After a failure, Enter in the menu tries again. */
            !journal_assign_row(&playtest->journal, playtest->folder, new_failure(playtest)))
            show_error(playtest, "Results cannot be saved. Try again.");
        participant_menu(participant, playtest->study, playtest->menu);
        move_cursor(playtest, -1, 1);
        go_to(playtest, VISIT_MENU);
    } else if (task == TASK_NONE) {
        go_to(playtest, VISIT_THANKS);
    } else {
        open_questions(playtest, (enum occasion)task);
        go_to(playtest, VISIT_QUESTION);
    }
}

static bool begin(struct playtest *playtest)
{
    if (journal_open(&playtest->journal, playtest->study, playtest->folder, playtest->code, true,
                     new_failure(playtest)) == JOURNAL_OPENED)
        return true;
    participant_pick_code(playtest->code); /* the cause may be that this code is taken */
    return show_error(playtest, "Results cannot be saved. Try again.");
}

static bool resume(struct playtest *playtest)
{
    static const char *const refusals[] = {
        [JOURNAL_UNKNOWN] = "Nobody has begun with that code.",
        [JOURNAL_IN_USE] = "That code is in use. Close it or wait.",
        [JOURNAL_FAILED] = "That code's file cannot be used.",
    };
    struct journal *journal = &playtest->journal;
    char code[CODE_SIZE];
    if (!participant_parse_code(playtest->typed_code.text, code))
        return show_error(playtest, "A code has eight letters and no vowels.");
    enum journal_opening opening = journal_open(journal, playtest->study, playtest->folder, code,
                                                false, new_failure(playtest));
    if (opening == JOURNAL_UNKNOWN && ++playtest->wrong_codes == MAX_WRONG_CODES)
        error_add(&playtest->failure, NO_LOCATION, "too many wrong codes");
    if (opening != JOURNAL_OPENED)
        return show_error(playtest, refusals[opening]);

    const struct walk *walk = participant_last_walk(&journal->participant);
    if (walk && walk->state == WALK_OPEN &&
        !record(playtest, (struct entry){ENTRY_RESUME, .time = walk->time})) {
        journal_close(journal);
        return false;
    }
    memcpy(playtest->code, code, CODE_SIZE);
    playtest->message = "Welcome back.";
    return true;
}

/* If the entry cannot be saved, the walk is reset to its last saved state. */
static void record_in_walk(struct playtest *playtest, struct entry entry)
{
    const struct walk *walk = participant_last_walk(&playtest->journal.participant);
    struct entry cramped = {ENTRY_CRAMPED, .time = entry.time};
    if ((playtest->cramped && !walk->cramped && !record(playtest, cramped)) ||
        !record(playtest, entry))
        go_to_next_task(playtest);
    else if (walk->state != WALK_OPEN)
        go_to(playtest, VISIT_ARRIVAL);
}

static void press_in_walk(struct playtest *playtest, uint32_t key)
{
    int depth = playtest->trial.game.play.depth;
    struct entry entry;
    if (key == '?' || key == 'q') {
        go_to(playtest, key == '?' ? VISIT_HELP : VISIT_GIVE_UP);
    } else if (trial_press(&playtest->trial, key, &entry)) {
        if (playtest->trial.game.play.depth != depth)
            playtest->message = "You climb down to the next level.";
        record_in_walk(playtest, entry);
    }
}

/* Returns whether the answer was saved, and was the last of its occasion. */
static bool answer(struct playtest *playtest)
{
    const struct form *form = &playtest->forms[playtest->current];
    if (form->question->option_count && !form->chosen)
        return show_error(playtest, "Choose an answer first.");
    const char *text = form->chosen ? form->question->options[form->chosen - 1] : form->field.text;
    if (!record(playtest, (struct entry){ENTRY_ANSWER + playtest->occasion,
                                         .question = (int64_t)playtest->current + 1, text}))
        return false;
    playtest->message = "Saved.";
    playtest->drafts_due = 0; /* the answer is no longer a draft */
    playtest_save_drafts(playtest);
    go_to(playtest, VISIT_QUESTION);
    return ++playtest->current == playtest->study->asked[playtest->occasion];
}

/* Returns whether the screen is done with, so that the next task can begin. */
static bool press_enter(struct playtest *playtest)
{
    switch (playtest->screen) {
    case VISIT_INTRO:
        return begin(playtest);
    case VISIT_CODE:
        return resume(playtest);
    case VISIT_MENU:
        return !has_order(playtest) ||
               record(playtest,
                      trial_first_entry(playtest->study, playtest->menu[playtest->cursor]));
    case VISIT_HELP:
        go_to(playtest, VISIT_WALK);
        return false;
    case VISIT_GIVE_UP:
        record_in_walk(playtest,
                       (struct entry){ENTRY_GIVE_UP, .time = clock_ms() - playtest->trial.began});
        return false;
    case VISIT_QUESTION:
        return answer(playtest);
    default:
        return playtest->screen == VISIT_ARRIVAL;
    }
}

/* Returns the occasion whose questions came just before the menu or the last screen. */
static enum occasion last_occasion(const struct playtest *playtest)
{
    if (playtest->screen == VISIT_THANKS && playtest->study->asked[AFTER_ALL_MAPS])
        return AFTER_ALL_MAPS;
    return playtest->journal.participant.walks.count ? AFTER_EACH_MAP : BEFORE_ALL_MAPS;
}

bool playtest_can_go_back(const struct playtest *playtest)
{
    if (playtest->screen == VISIT_MENU || playtest->screen == VISIT_THANKS)
        return playtest->study->asked[last_occasion(playtest)];
    return playtest->screen == VISIT_QUESTION && playtest->current > 0;
}

/* A digit extends the number typed so far if that gives one of the options. 0 alone means ten. */
static void type_digit(struct form *form, int digit, int options)
{
    int number = 10 * form->typed + digit;
    if (!form->typed || number > options)
        number = digit ? digit : 10;
    if (number <= options)
        form->chosen = form->typed = number;
}

static void edit_answer(struct playtest *playtest, struct event event, uint32_t key)
{
    struct form *form = &playtest->forms[playtest->current];
    int options = form->question->option_count;
    int step = (key == PRESS_RIGHT || key == PRESS_DOWN) - (key == PRESS_LEFT || key == PRESS_UP);
    if (!options) {
        field_handle(&form->field, event);
        playtest->drafts_due = MIN(playtest->drafts_due, clock_ms() + DRAFT_DELAY_MS);
    } else if (key >= '0' && key <= '9') {
        type_digit(form, (int)key - '0', options);
    } else if (key) {
        form->typed = 0;
        form->chosen = step ? CLAMP(form->chosen + step, 1, options) : form->chosen;
    }
}

/* Handles any event other than Enter. */
static void take_event(struct playtest *playtest, struct event event, uint32_t key)
{
    enum visit_screen screen = playtest->screen;
    int down = (key == PRESS_DOWN || key == 'j') - (key == PRESS_UP || key == 'k');
    bool back = key == PRESS_ESCAPE || (screen == VISIT_HELP && (key == '?' || key == 'q'));
    if (screen == VISIT_WALK)
        press_in_walk(playtest, key);
    else if ((back || key == PRESS_BACK_TAB) && playtest_can_go_back(playtest)) {
        if (playtest->screen == VISIT_QUESTION)
            playtest->current--;
        else
            open_questions(playtest, last_occasion(playtest));
        go_to(playtest, VISIT_QUESTION);
    } else if (screen == VISIT_QUESTION)
        edit_answer(playtest, event, key);
    else if (back && (screen == VISIT_HELP || screen == VISIT_GIVE_UP || screen == VISIT_CODE))
        go_to(playtest, screen == VISIT_CODE ? VISIT_INTRO : VISIT_WALK);
    else if (screen == VISIT_CODE)
        field_handle(&playtest->typed_code, event);
    else if (screen == VISIT_INTRO && (key == 'r' || key == 'R'))
        go_to(playtest, VISIT_CODE);
    else if (screen == VISIT_MENU && down && playtest->study->order != ORDER_BALANCED)
        move_cursor(playtest, playtest->cursor, down);
    else
        playtest->scroll += down;
}

static bool handle(void *self, struct event event)
{
    struct playtest *playtest = self;
    enum visit_screen screen = playtest->screen;
    size_t question = playtest->current;
    uint32_t key = event_key(event);

    /* A key that is held or hammered must not act on a screen that nobody has read yet. */
    if (event.repeated && key == playtest->entering_key) {
        if (key == PRESS_ENTER)
            playtest->message = "Wait a moment before pressing Enter again.";
        return true;
    }
    if (key == 'q' && (screen == VISIT_INTRO || screen == VISIT_MENU || screen == VISIT_THANKS))
        return false;

    playtest->message = NULL;
    playtest->message_is_error = false;
    if (key != PRESS_ENTER)
        take_event(playtest, event, key);
    else if (press_enter(playtest))
        go_to_next_task(playtest);

    /* Going back does no harm, so Esc may be pressed quickly to go back several questions. */
    bool moved_on = playtest->screen != screen || playtest->current > question;
    playtest->entering_key = moved_on && key != PRESS_ESCAPE && key != PRESS_BACK_TAB ? key : 0;
    return playtest->wrong_codes < MAX_WRONG_CODES;
}

static int64_t tick(void *self, int64_t now, bool *changed)
{
    struct playtest *playtest = self;
    if (now >= playtest->drafts_due && !playtest_save_drafts(playtest))
        *changed = true;
    return playtest->drafts_due;
}

struct playtest *playtest_make(const struct study *study, const char *folder)
{
    struct playtest *playtest = alloc_array(1, sizeof *playtest);
    *playtest = (struct playtest){study, folder, .drafts_due = APP_IDLE};
    participant_pick_code(playtest->code);
    return playtest;
}

void playtest_free(struct playtest *playtest)
{
    journal_close(&playtest->journal);
    trial_free(&playtest->trial);
    free(playtest);
}

struct app playtest_app(struct playtest *playtest)
{
    return (struct app){.self = playtest, .handle = handle, .tick = tick, .draw = playtest_draw};
}
