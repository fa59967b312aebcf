/* Matches what is being typed into a filter against the items of a list. */
#ifndef HEXCAVE_TUI_MATCH_H
#define HEXCAVE_TUI_MATCH_H

/*
 * Returns 0 unless `text` has every typed word, in any order and any letter case, and otherwise a
 * score that is higher for a better match. A whole word is best, then the start of one, then any
 * part of one, and last of all scattered letters, as "dpl" is for "duplicate layer". With nothing
 * typed, every text has the same score.
 */
int match_score(const char *typed, const char *text);

/* A match that needed scattered letters, or the middle of a word, scores less than this. */
enum { MATCH_GOOD = 300 };

#endif
