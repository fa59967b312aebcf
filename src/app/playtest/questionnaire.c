#include "playtest/questionnaire.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "system/file.h"

/* Each line of a drafts file is "LIST QUESTION TEXT". Questions count from 1. */
#define DRAFT_PREFIX "%d %d "

/* Numbers a list of questions: a map's from 1, the opening ones 0 and the closing ones -1. */
static int list_number(const struct questionnaire *questionnaire)
{
    if (questionnaire->occasion == AFTER_EACH_MAP)
        return participant_last_walk(questionnaire->participant)->map + 1;
    return questionnaire->occasion == BEFORE_ALL_MAPS ? 0 : -1;
}

/* A line that is not a draft for these questions is ignored, since no result depends on it. */
static void load_draft(struct questionnaire *questionnaire, char *line)
{
    for (int i = 0; i < questionnaire->count; i++) {
        struct form *form = &questionnaire->forms[i];
        char prefix[32] = "";
        text_append(prefix, sizeof prefix, DRAFT_PREFIX, list_number(questionnaire), i + 1);
        if (!question_options(form->question) && strncmp(line, prefix, strlen(prefix)) == 0) {
            text_make_printable(line);
            form_fill(form, line + strlen(prefix));
        }
    }
}

void questionnaire_start(struct questionnaire *questionnaire, const struct study *study,
                         const struct participant *participant, enum occasion occasion,
                         const char *path)
{
    const question_list *questions = &study->questions[occasion];
    const answer_list *answers = participant_answers(participant, occasion);
    questionnaire->occasion = occasion;
    questionnaire->participant = participant;
    questionnaire->count = (int)questions->count;
    questionnaire->current = MIN((int)answers->count, questionnaire->count - 1);
    for (size_t i = 0; i < questions->count; i++) {
        questionnaire->forms[i] = (struct form){.question = &questions->items[i]};
        if (i < answers->count)
            form_fill(&questionnaire->forms[i], answers->items[i]);
    }

    struct error ignored = {0};
    char *bytes;
    size_t size;
    if (!file_read(path, sizeof questionnaire->forms, &bytes, &size, &ignored))
        return;
    for (char *rest = bytes; rest;)
        load_draft(questionnaire, strsep(&rest, "\n"));
    free(bytes);
}

static bool has_draft(const struct questionnaire *questionnaire, int index)
{
    const struct form *form = &questionnaire->forms[index];
    const answer_list *answers =
        participant_answers(questionnaire->participant, questionnaire->occasion);
    const char *submitted = (size_t)index < answers->count ? answers->items[index] : "";
    return !question_options(form->question) && strcmp(form->field.text, submitted) != 0;
}

bool questionnaire_save_drafts(const struct questionnaire *questionnaire, const char *path,
                               struct error *error)
{
    bool any = false;
    for (int i = 0; i < questionnaire->count; i++)
        any = any || has_draft(questionnaire, i);
    if (!any)
        return unlink(path) == 0 || errno == ENOENT || error_add_errno(error, path, "remove");

    struct file file;
    if (!file_begin(&file, path, error))
        return false;
    for (int i = 0; i < questionnaire->count; i++)
        if (has_draft(questionnaire, i))
            fprintf(file.stream, DRAFT_PREFIX "%s\n", list_number(questionnaire), i + 1,
                    questionnaire->forms[i].field.text);
    return file_commit(&file, error);
}
