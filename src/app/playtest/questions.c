/*
 * The forms for the questions of one occasion. Text that is typed but not yet submitted is a draft.
 * Drafts are kept in a file beside the participant's own, so that they survive a dropped link. They
 * never reach the results, and each save replaces the file, so erased text is not kept.
 */
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "playtest/playtest.h"
#include "system/file.h"

#define DRAFTS_FILE "%s/%s.draft"

/* A digit extends the number typed so far if that gives one of the options. 0 alone means ten. */
static void type_digit(struct form *form, int digit, int options)
{
    int number = 10 * form->typed + digit;
    if (!form->typed || number > options)
        number = digit ? digit : 10;
    if (number <= options)
        form->chosen = form->typed = number;
}

void form_handle(struct form *form, struct event event)
{
    int options = form->question->option_count;
    uint32_t key = event_key(event);
    if (!options)
        field_handle(&form->field, event);
    else if (key >= '0' && key <= '9')
        type_digit(form, (int)key - '0', options);
    else if (key)
        form->typed = 0;
    if (options && (key == PRESS_RIGHT || key == PRESS_DOWN))
        form->chosen = MIN(form->chosen + 1, options);
    if (options && (key == PRESS_LEFT || key == PRESS_UP))
        form->chosen = MAX(form->chosen - 1, 1);
}

/* Returns how a draft's line begins: with its map, or 0 before all and -1 after, and its number. */
static char *draft_prefix(const struct playtest *playtest, size_t question)
{
    int list = playtest->occasion == BEFORE_ALL_MAPS ? 0 : -1;
    if (playtest->occasion == AFTER_EACH_MAP)
        list = participant_last_walk(&playtest->journal.participant)->map + 1;
    return alloc_format("\n%d %zu ", list, question + 1);
}

/* A line that is not a draft for these questions is ignored, since no result depends on it. */
void questions_open(struct playtest *playtest, enum occasion occasion)
{
    const answer_list *answers = participant_answers(&playtest->journal.participant, occasion);
    SCOPED_MEMORY char *path = alloc_format(DRAFTS_FILE, playtest->folder, playtest->code);
    SCOPED_MEMORY char *bytes = NULL;
    bool found = file_read(path, sizeof playtest->forms, &bytes, &(size_t){0}, &(struct error){0});
    SCOPED_MEMORY char *drafts = alloc_format("\n%s", found ? bytes : "");

    playtest->occasion = occasion;
    playtest->current = MIN(answers->count, playtest->study->asked[occasion] - 1);
    for (size_t i = 0; i < playtest->study->asked[occasion]; i++) {
        struct form *form = &playtest->forms[i];
        const char *answer = i < answers->count ? answers->items[i] : "";
        *form = (struct form){.question = &study_questions(playtest->study, occasion)[i]};
        form->chosen = question_find_option(form->question, answer);

        SCOPED_MEMORY char *prefix = draft_prefix(playtest, i);
        const char *line = strstr(drafts, prefix), *text = line ? line + strlen(prefix) : answer;
        text_append(form->field.text, sizeof form->field.text, "%.*s", (int)strcspn(text, "\n"),
                    text);
        text_make_printable(form->field.text);
        form->field.caret = strlen(form->field.text);
    }
}

bool questions_save_drafts(const struct playtest *playtest, struct error *error)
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
