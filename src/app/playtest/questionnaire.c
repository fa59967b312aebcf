#include "playtest/questionnaire.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "system/file.h"

/* Each line of a drafts file is "MAP QUESTION TEXT", where both numbers count from 1. */
#define DRAFT_PREFIX "%d %d "

/* A line that is not a draft for this walk is ignored, since no result depends on it. */
static void load_draft(struct questionnaire *questionnaire, const struct walk *walk, char *line)
{
    for (int i = 0; i < questionnaire->count; i++) {
        struct form *form = &questionnaire->forms[i];
        char prefix[32] = "";
        text_append(prefix, sizeof prefix, DRAFT_PREFIX, walk->map + 1, i + 1);
        if (!question_options(form->question) && strncmp(line, prefix, strlen(prefix)) == 0) {
            text_make_printable(line);
            form_fill(form, line + strlen(prefix));
        }
    }
}

void questionnaire_start(struct questionnaire *questionnaire, const struct study *study,
                         const struct walk *walk, const char *path)
{
    questionnaire->count = (int)study->questions.count;
    questionnaire->current = MIN((int)walk->answers.count, questionnaire->count - 1);
    for (size_t i = 0; i < study->questions.count; i++) {
        questionnaire->forms[i] = (struct form){.question = &study->questions.items[i]};
        if (i < walk->answers.count)
            form_fill(&questionnaire->forms[i], walk->answers.items[i]);
    }

    struct error ignored = {0};
    char *bytes;
    size_t size;
    if (!file_read(path, sizeof questionnaire->forms, &bytes, &size, &ignored))
        return;
    for (char *rest = bytes; rest;)
        load_draft(questionnaire, walk, strsep(&rest, "\n"));
    free(bytes);
}

static bool has_draft(const struct questionnaire *questionnaire, const struct walk *walk, int index)
{
    const struct form *form = &questionnaire->forms[index];
    const char *submitted = (size_t)index < walk->answers.count ? walk->answers.items[index] : "";
    return !question_options(form->question) && strcmp(form->field.text, submitted) != 0;
}

bool questionnaire_save_drafts(const struct questionnaire *questionnaire, const struct walk *walk,
                               const char *path, struct error *error)
{
    bool any = false;
    for (int i = 0; i < questionnaire->count; i++)
        any = any || has_draft(questionnaire, walk, i);
    if (!any)
        return unlink(path) == 0 || errno == ENOENT || error_add_errno(error, path, "remove");

    struct file file;
    if (!file_begin(&file, path, error))
        return false;
    for (int i = 0; i < questionnaire->count; i++)
        if (has_draft(questionnaire, walk, i))
            fprintf(file.stream, DRAFT_PREFIX "%s\n", walk->map + 1, i + 1,
                    questionnaire->forms[i].field.text);
    return file_commit(&file, error);
}
