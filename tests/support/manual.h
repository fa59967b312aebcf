/* Checks the parts of the manual that are written from the program's own tables. */
#pragma once

/*
 * Fails the test, a SHELL_TEST(), unless `page` (as in "man/hexcave.5") has just the text `wanted`
 * between its lines `.\" BEGIN name` and `.\" END name`. With HEXCAVE_REWRITE=1 in the
 * environment it brings the page up to date instead.
 */
void manual_expect_list(const char *page, const char *name, const char *wanted);

/* Escapes text for mdoc, so that it stays text as a line or as a macro's argument. */
const char *manual_escape(const char *text);

/* Returns text as whole lines of mdoc: escaped, wrapped, with a capital and a full stop. */
const char *manual_sentence(const char *text);
