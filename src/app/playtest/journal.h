/*
 * A participant's file: a format line, then a line for each entry, in the order they happened. A
 * last line without its newline was cut short and never acknowledged, so it is ignored.
 */
#ifndef HEXCAVE_PLAYTEST_JOURNAL_H
#define HEXCAVE_PLAYTEST_JOURNAL_H

#include <sys/types.h>

#include "playtest/participant.h"

#define JOURNAL_ENDING ".log"

/* A file that this process alone may add to. The lock ends with the process, however that ends. */
struct journal {
    const struct study *study;
    struct participant participant;
    char *path; /* NULL until the file is open */
    int descriptor;
    off_t size; /* the bytes in its complete lines */
};

/* Makes the file of a new participant in the results folder. It fails if the code is taken. */
bool journal_create(struct journal *journal, const struct study *study, const char *folder,
                    const char *code, struct error *error);

enum journal_opening { JOURNAL_OPENED, JOURNAL_UNKNOWN, JOURNAL_IN_USE, JOURNAL_FAILED };

/* Opens and locks a returning participant's file. Only JOURNAL_FAILED fills the error. */
enum journal_opening journal_open(struct journal *journal, const struct study *study,
                                  const char *folder, const char *code, struct error *error);

/*
 * Writes the entry and applies it to the participant, or does neither. A move survives the end of
 * the process; the end of a walk and an answer are on the disk before this returns.
 */
bool journal_add(struct journal *journal, const struct entry *entry, struct error *error);

/* Closes the file and frees the participant. A zeroed struct is accepted. */
void journal_close(struct journal *journal);

/*
 * Applies a file's entries to *participant, up to the first mistake. The file may be in use.
 * journal_parse() changes `bytes`.
 */
bool journal_read(struct participant *participant, const struct study *study, const char *path,
                  struct error *error);
bool journal_parse(struct participant *participant, const struct study *study, const char *name,
                   char *bytes, size_t size, struct error *error);

#endif
