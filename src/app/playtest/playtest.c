#include "playtest/playtest.h"

#include <stdlib.h>
#include <string.h>

#include "playtest/journal_folder.h"
#include "playtest/playtest_state.h"
#include "system/clock.h"

enum {
    MAX_WRONG_CODES = 10,  /* this many end the visit, so that codes cannot be guessed */
    DRAFT_DELAY_MS = 1000, /* the longest that typed text goes unsaved */
};

static void go_to(struct playtest *playtest, enum visit_screen screen)
{
    playtest->screen = screen;
    playtest->scroll = 0;
}

static void show_error(struct playtest *playtest, const char *message)
{
    playtest->message = message;
    playtest->message_is_error = true;
}

static bool record(struct playtest *playtest, struct entry entry)
{
    error_clear(&playtest->failure);
    if (journal_add(&playtest->journal, &entry, &playtest->failure))
        return true;
    show_error(playtest, "That could not be saved. Try again.");
    return false;
}

static bool is_walked(const struct playtest *playtest, int position)
{
    return participant_walk(&playtest->journal.participant, playtest->menu[position]) != NULL;
}

/* Moves the menu's cursor to the nearest unwalked map in a direction, if there is one. */
static void move_cursor(struct playtest *playtest, int from, int step)
{
    for (int at = from + step; at >= 0 && at < (int)playtest->study->maps.count; at += step) {
        if (!is_walked(playtest, at)) {
            playtest->cursor = at;
            return;
        }
    }
}

static char *drafts_path(const struct playtest *playtest)
{
    return alloc_format("%s/%s.draft", playtest->folder, playtest->code);
}

static void open_questions(struct playtest *playtest, enum occasion occasion)
{
    char *path = drafts_path(playtest);
    questionnaire_start(&playtest->questionnaire, playtest->study, &playtest->journal.participant,
                        occasion, path);
    free(path);
    go_to(playtest, VISIT_QUESTION);
}

bool playtest_save_drafts(struct playtest *playtest)
{
    if (playtest->drafts_due == APP_IDLE)
        return true;
    char *path = drafts_path(playtest);
    error_clear(&playtest->failure);
    bool ok = questionnaire_save_drafts(&playtest->questionnaire, path, &playtest->failure);
    free(path);
    playtest->drafts_due = APP_IDLE;
    if (!ok)
        show_error(playtest, "What you have typed could not be saved.");
    return ok;
}

/* Returns whether the order of the maps is settled. In a balanced study that takes an entry. */
static bool has_order(const struct playtest *playtest)
{
    return playtest->study->order != ORDER_BALANCED || playtest->journal.participant.row;
}

/* After a failure, Enter in the menu tries again. */
static void assign_order(struct playtest *playtest)
{
    error_clear(&playtest->failure);
    if (!journal_folder_assign_row(&playtest->journal, playtest->folder, &playtest->failure))
        show_error(playtest, "Results cannot be saved. Try again.");
}

/* Goes to whatever the participant's file says is next. */
static void go_to_next_step(struct playtest *playtest)
{
    const struct study *study = playtest->study;
    const struct participant *participant = &playtest->journal.participant;
    const struct walk *walk = participant_pending(participant, study);
    trial_free(&playtest->trial);
    if (walk && walk->state == WALK_OPEN) {
        trial_start(&playtest->trial, study, walk);
        playtest->cramped = false;
        go_to(playtest, VISIT_WALK);
    } else if (participant_due(participant, study) != OCCASIONS) {
        open_questions(playtest, participant_due(participant, study));
    } else if (participant->walks.count < study->maps.count) {
        if (!has_order(playtest))
            assign_order(playtest);
        participant_menu(participant, study, playtest->menu);
        move_cursor(playtest, -1, 1);
        go_to(playtest, VISIT_MENU);
    } else {
        go_to(playtest, VISIT_THANKS);
    }
}

static void begin(struct playtest *playtest)
{
    error_clear(&playtest->failure);
    if (journal_create(&playtest->journal, playtest->study, playtest->folder, playtest->code,
                       &playtest->failure)) {
        go_to_next_step(playtest);
        return;
    }
    participant_pick_code(playtest->code); /* the cause may be that this code is taken */
    show_error(playtest, "Results cannot be saved. Try again.");
}

/* Records that an open walk was interrupted, before it goes on. */
static bool mark_resumed(struct playtest *playtest)
{
    const struct walk *walk = participant_pending(&playtest->journal.participant, playtest->study);
    return !walk || walk->state != WALK_OPEN ||
           record(playtest, (struct entry){.kind = ENTRY_RESUME, .time = walk->time});
}

static void resume(struct playtest *playtest)
{
    char code[CODE_SIZE];
    if (!participant_parse_code(playtest->typed_code.text, code)) {
        show_error(playtest, "A code has eight letters and no vowels.");
        return;
    }
    error_clear(&playtest->failure);
    enum journal_opening opening = journal_open(&playtest->journal, playtest->study,
                                                playtest->folder, code, &playtest->failure);
    if (opening == JOURNAL_UNKNOWN) {
        playtest->wrong_codes++;
        show_error(playtest, "Nobody has begun with that code.");
    } else if (opening == JOURNAL_IN_USE) {
        show_error(playtest, "That code is in use. Close it or wait.");
    } else if (opening == JOURNAL_FAILED) {
        show_error(playtest, "That code's file cannot be used.");
    } else if (mark_resumed(playtest)) {
        memcpy(playtest->code, code, CODE_SIZE);
        playtest->message = "Welcome back.";
        go_to_next_step(playtest);
    } else {
        journal_close(&playtest->journal);
    }
}

/* If the entry cannot be saved, the walk is reset to its last saved state. */
static void record_in_walk(struct playtest *playtest, struct entry entry)
{
    struct entry cramped = {.kind = ENTRY_CRAMPED, .time = entry.time};
    bool newly_cramped = playtest->cramped && !playtest_last_walk(playtest)->cramped;
    if ((newly_cramped && !record(playtest, cramped)) || !record(playtest, entry))
        go_to_next_step(playtest);
    else if (playtest_last_walk(playtest)->state != WALK_OPEN)
        go_to(playtest, VISIT_ARRIVAL);
}

static void press_in_walk(struct playtest *playtest, uint32_t key)
{
    int depth = playtest->trial.game.play.depth;
    struct entry entry;
    if (key == '?') {
        go_to(playtest, VISIT_HELP);
    } else if (key == 'q') {
        go_to(playtest, VISIT_GIVE_UP);
    } else if (trial_press(&playtest->trial, key, &entry)) {
        if (playtest->trial.game.play.depth != depth)
            playtest->message = "You climb down to the next level.";
        record_in_walk(playtest, entry);
    }
}

static void edit_answer(struct playtest *playtest, struct event event)
{
    struct form *form = &playtest->questionnaire.forms[playtest->questionnaire.current];
    form_handle(form, event);
    if (!question_options(form->question))
        playtest->drafts_due = MIN(playtest->drafts_due, clock_ms() + DRAFT_DELAY_MS);
}

static void answer(struct playtest *playtest)
{
    struct questionnaire *questionnaire = &playtest->questionnaire;
    struct entry entry = {.kind = (enum entry_kind)(ENTRY_ANSWER + questionnaire->occasion),
                          .question = questionnaire->current + 1,
                          .answer = form_answer(&questionnaire->forms[questionnaire->current])};
    if (!entry.answer) {
        show_error(playtest, "Choose an answer first.");
        return;
    }
    if (!record(playtest, entry))
        return;
    playtest->message = "Saved.";
    playtest->drafts_due = 0; /* the answer is no longer a draft */
    playtest_save_drafts(playtest);
    if (++questionnaire->current < questionnaire->count)
        go_to(playtest, VISIT_QUESTION);
    else
        go_to_next_step(playtest);
}

static void go_back(struct playtest *playtest)
{
    if (playtest->screen == VISIT_QUESTION) {
        playtest->questionnaire.current--;
        go_to(playtest, VISIT_QUESTION);
    } else {
        open_questions(playtest, playtest_last_occasion(playtest));
    }
}

static void press_enter(struct playtest *playtest)
{
    switch (playtest->screen) {
    case VISIT_INTRO:
        begin(playtest);
        break;
    case VISIT_CODE:
        resume(playtest);
        break;
    case VISIT_MENU:
        if (!has_order(playtest) ||
            record(playtest, trial_first_entry(playtest->study, playtest->menu[playtest->cursor])))
            go_to_next_step(playtest);
        break;
    case VISIT_HELP:
        go_to(playtest, VISIT_WALK);
        break;
    case VISIT_GIVE_UP:
        record_in_walk(playtest, trial_entry(&playtest->trial, ENTRY_GIVE_UP));
        break;
    case VISIT_ARRIVAL:
        go_to_next_step(playtest);
        break;
    case VISIT_QUESTION:
        answer(playtest);
        break;
    case VISIT_WALK:
    case VISIT_THANKS:
        break;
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
    else if ((back || key == PRESS_BACK_TAB) && playtest_can_go_back(playtest))
        go_back(playtest);
    else if (screen == VISIT_QUESTION)
        edit_answer(playtest, event);
    else if (back && (screen == VISIT_HELP || screen == VISIT_GIVE_UP))
        go_to(playtest, VISIT_WALK);
    else if (back && screen == VISIT_CODE)
        go_to(playtest, VISIT_INTRO);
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
    int question = playtest->questionnaire.current;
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
    if (key == PRESS_ENTER)
        press_enter(playtest);
    else
        take_event(playtest, event, key);

    /* Going back does no harm, so Esc may be pressed quickly to go back several questions. */
    bool moved_on = playtest->screen != screen || playtest->questionnaire.current > question;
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
    struct playtest *playtest = alloc_zeroed(1, sizeof *playtest);
    playtest->study = study;
    playtest->folder = folder;
    playtest->drafts_due = APP_IDLE;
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

const char *playtest_code(const struct playtest *playtest)
{
    return playtest->journal.path ? playtest->code : NULL;
}

bool playtest_is_complete(const struct playtest *playtest)
{
    const struct participant *participant = &playtest->journal.participant;
    return participant_is_past_all_maps(participant, playtest->study) &&
           participant_due(participant, playtest->study) == OCCASIONS;
}

bool playtest_check(const struct playtest *playtest, struct error *error)
{
    if (playtest->wrong_codes >= MAX_WRONG_CODES)
        return error_add(error, NO_LOCATION, "too many wrong codes");
    if (playtest->failure.count)
        *error = playtest->failure;
    return !playtest->failure.count;
}
