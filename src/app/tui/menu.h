/* The selection, scrolling and filtering of a list that may be taller than its area on screen. */
#pragma once

#include "tui/canvas.h"
#include "tui/event.h"

struct menu {
    int count, chosen;
    int top;          /* the first row that shows */
    struct rect area; /* where it was last drawn, on the panel's canvas */
    bool unmarked;    /* the lines show for themselves which one is chosen */
};

/* Moves the choice by arrows, pages, Home, End, the wheel or a click. Returns false otherwise. */
bool menu_handle(struct menu *menu, struct event event);

typedef void line_drawer(void *context, int index, const struct canvas *line);

/* Draws the menu on `list`, a part of `panel`, scrolled to keep the choice in view. */
void menu_draw(struct menu *menu, const struct canvas *panel, const struct canvas *list,
               line_drawer *draw, void *context);

/*
 * Returns 0 unless `text` has every typed word, in any order and any letter case, and otherwise a
 * score that is higher for a better match. A whole word is best, then the start of one, then any
 * part of one, and last of all scattered letters, as "dpl" is for "duplicate layer". With nothing
 * typed, every text has the same score.
 */
int match_score(const char *typed, const char *text);

/* A match that needed scattered letters, or the middle of a word, scores less than this. */
enum { MATCH_GOOD = 300 };
