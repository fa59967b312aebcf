#include "playtest/playtest.h"

#include <stdlib.h>
#include <string.h>

#include "playtest/playtest_state.h"

/* Codes are not to be guessed, though there are 25 billion of them. */
enum { MOST_WRONG_CODES = 10 };

static void go_to(struct playtest *playtest, enum visit_screen screen)
{
    playtest->screen = screen;
    playtest->scroll = 0;
}

static void complain(struct playtest *playtest, const char *message)
{
    playtest->message = message;
    playtest->alarming = true;
}

static bool record(struct playtest *playtest, struct entry entry)
{
    error_clear(&playtest->failure);
    if (journal_add(&playtest->journal, &entry, &playtest->failure))
        return true;
    complain(playtest, "That could not be saved. Try again.");
    return false;
}

static bool is_walked(const struct playtest *playtest, int position)
{
    return participant_walk(&playtest->journal.participant, playtest->menu[position]) != NULL;
}

/* To the nearest map in that direction that is still to be walked, if there is one. */
static void move_cursor(struct playtest *playtest, int from, int step)
{
    for (int at = from + step; at >= 0 && at < (int)playtest->study->maps.count; at += step) {
        if (!is_walked(playtest, at)) {
            playtest->cursor = at;
            return;
        }
    }
}

/* Goes to whatever the participant's file says is next. */
static void go_on(struct playtest *playtest)
{
    const struct study *study = playtest->study;
    const struct participant *participant = &playtest->journal.participant;
    const struct walk *walk = participant_pending(participant, study);
    trial_free(&playtest->trial);
    if (walk && walk->state == WALK_OPEN) {
        trial_start(&playtest->trial, study, walk);
        playtest->cramped = false;
        go_to(playtest, VISIT_WALK);
    } else if (walk) {
        playtest->form = (struct form){.question = &study->questions.items[walk->answers.count]};
        go_to(playtest, VISIT_QUESTION);
    } else if (participant->walks.count < study->maps.count) {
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
        go_on(playtest);
        return;
    }
    participant_pick_code(playtest->code); /* that one may be taken */
    complain(playtest, "Results cannot be saved. Try again.");
}

/* An open walk is flagged before it goes on. */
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
        complain(playtest, "A code has eight letters and no vowels.");
        return;
    }
    error_clear(&playtest->failure);
    enum journal_opening opening = journal_open(&playtest->journal, playtest->study,
                                                playtest->folder, code, &playtest->failure);
    if (opening == JOURNAL_UNKNOWN) {
        playtest->wrong_codes++;
        complain(playtest, "Nobody has begun with that code.");
    } else if (opening == JOURNAL_IN_USE) {
        complain(playtest, "That code is in use. Close it or wait.");
    } else if (opening == JOURNAL_FAILED) {
        complain(playtest, "That code's file cannot be used.");
    } else if (mark_resumed(playtest)) {
        memcpy(playtest->code, code, CODE_SIZE);
        playtest->message = "Welcome back.";
        go_on(playtest);
    } else {
        journal_close(&playtest->journal);
    }
}

/* If the entry cannot be saved, the walk goes back to what has been. */
static void record_in_walk(struct playtest *playtest, struct entry entry)
{
    struct entry cramped = {.kind = ENTRY_CRAMPED, .time = entry.time};
    bool flagged =
        !playtest->cramped || playtest_last_walk(playtest)->cramped || record(playtest, cramped);
    if (!flagged || !record(playtest, entry))
        go_on(playtest);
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

static void answer(struct playtest *playtest)
{
    struct entry entry = {.kind = ENTRY_ANSWER, .answer = form_answer(&playtest->form)};
    entry.question = (int64_t)playtest_last_walk(playtest)->answers.count + 1;
    if (!entry.answer) {
        complain(playtest, "Choose an answer first.");
    } else if (record(playtest, entry)) {
        playtest->message = "Saved.";
        go_on(playtest);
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
        if (record(playtest, trial_first_entry(playtest->study, playtest->menu[playtest->cursor])))
            go_on(playtest);
        break;
    case VISIT_HELP:
        go_to(playtest, VISIT_WALK);
        break;
    case VISIT_GIVE_UP:
        record_in_walk(playtest, trial_entry(&playtest->trial, ENTRY_GIVE_UP));
        break;
    case VISIT_ARRIVAL:
        go_on(playtest);
        break;
    case VISIT_QUESTION:
        answer(playtest);
        break;
    case VISIT_WALK:
    case VISIT_THANKS:
        break;
    }
}

/* Any event but Enter. */
static void take_event(struct playtest *playtest, struct event event, uint32_t key)
{
    enum visit_screen screen = playtest->screen;
    int down = (key == PRESS_DOWN || key == 'j') - (key == PRESS_UP || key == 'k');
    bool back = key == PRESS_ESCAPE || (screen == VISIT_HELP && (key == '?' || key == 'q'));
    if (screen == VISIT_WALK)
        press_in_walk(playtest, key);
    else if (screen == VISIT_QUESTION)
        form_handle(&playtest->form, event);
    else if (back && (screen == VISIT_HELP || screen == VISIT_GIVE_UP))
        go_to(playtest, VISIT_WALK);
    else if (back && screen == VISIT_CODE)
        go_to(playtest, VISIT_INTRO);
    else if (screen == VISIT_CODE)
        field_handle(&playtest->typed_code, event);
    else if (screen == VISIT_INTRO && (key == 'r' || key == 'R'))
        go_to(playtest, VISIT_CODE);
    else if (screen == VISIT_MENU && down)
        move_cursor(playtest, playtest->cursor, down);
    else
        playtest->scroll += down;
}

static bool handle(void *self, struct event event)
{
    struct playtest *playtest = self;
    enum visit_screen screen = playtest->screen;
    uint32_t key = event.kind == EVENT_KEY ? event.key : 0;
    if (key == 'q' && (screen == VISIT_INTRO || screen == VISIT_MENU || screen == VISIT_THANKS))
        return false;

    playtest->message = NULL;
    playtest->alarming = false;
    if (key == PRESS_ENTER)
        press_enter(playtest);
    else
        take_event(playtest, event, key);
    return playtest->wrong_codes < MOST_WRONG_CODES;
}

struct playtest *playtest_make(const struct study *study, const char *folder)
{
    struct playtest *playtest = alloc_zeroed(1, sizeof *playtest);
    playtest->study = study;
    playtest->folder = folder;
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
    return (struct app){.self = playtest, .handle = handle, .draw = playtest_draw};
}

const char *playtest_code(const struct playtest *playtest)
{
    return playtest->journal.path ? playtest->code : NULL;
}

bool playtest_is_complete(const struct playtest *playtest)
{
    const struct participant *participant = &playtest->journal.participant;
    return participant->walks.count == playtest->study->maps.count &&
           !participant_pending(participant, playtest->study);
}

bool playtest_check(const struct playtest *playtest, struct error *error)
{
    if (playtest->wrong_codes >= MOST_WRONG_CODES)
        return error_add(error, NO_LOCATION, "too many wrong codes");
    if (playtest->failure.count)
        *error = playtest->failure;
    return !playtest->failure.count;
}
