/*
 * A sandbox for each test, and shell commands run inside it.
 *
 * A test listed with SHELL_TEST() starts in an empty temporary folder, with a HOME and XDG_*
 * folders of its own, LANG=C.UTF-8, and $HEXCAVE on the PATH as `hexcave`. Whatever this header,
 * tmux.h, pty.h and sshd.h return belongs to the sandbox and goes with it, even if the test fails.
 * Anything that goes wrong in them fails the test. This header brings in cmocka.
 */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

#include <cmocka.h>

#include "base/macros.h"

/* The longest that any command or wait may take. It is generous, for a loaded machine. */
enum { SHELL_PATIENCE_MS = 30000 };

int shell_setup(void **state);
int shell_teardown(void **state);
#define SHELL_TEST(test) cmocka_unit_test_setup_teardown(test, shell_setup, shell_teardown)

struct shell_result {
    int status; /* as in $?: the exit status, or 128 plus the signal */
    const char *out, *err;
    size_t out_size;
};

/* Runs a line of sh with no input and no terminal. A sanitizer's report fails the test. */
struct shell_result shell_run(const char *format, ...) PRINTF_LIKE(1, 2);

/*
 * Runs a line in the same way, fails the test unless it succeeds, and returns its standard output.
 */
const char *shell_ok(const char *format, ...) PRINTF_LIKE(1, 2);

/* Repeats a line until it succeeds. */
void shell_wait(const char *format, ...) PRINTF_LIKE(1, 2);

/* Skips the test unless `program` is on the PATH; under CI, fails it instead. */
void shell_need(const char *program);

/*
 * Returns the beginning of a line of sh that caps its memory and processor time. A sanitizer
 * reserves terabytes of addresses and is slow, so under one the text is empty.
 */
const char *shell_cap(int megabytes, int seconds);

/* Writing makes the folders above the file. Reading adds a NUL, and `size` may be NULL. */
void shell_write(const char *path, const char *text);
void shell_write_bytes(const char *path, const void *bytes, size_t size);
const char *shell_read(const char *path, size_t *size);

/* These format a string that lasts as long as the sandbox. */
char *shell_format(const char *format, ...) PRINTF_LIKE(1, 2);
char *shell_vformat(const char *format, va_list args) PRINTF_LIKE(1, 0);

#define assert_contains(text, part) shell_check_text(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) shell_check_text(text, part, false, __FILE__, __LINE__)
void shell_check_text(const char *text, const char *part, bool wanted, const char *file, int line);

/* The rest is for building other support on. */

/* In a function like printf, declares `name` as the formatted text. */
#define SHELL_FORMAT_ARGUMENTS(name, format)    \
    va_list args;                               \
    va_start(args, format);                     \
    char *(name) = shell_vformat(format, args); \
    va_end(args)

/* Has the sandbox call `release(thing)` when it goes, last first. Returns `thing`. */
void *shell_defer(void (*release)(void *), void *thing);

/* Returns a new path in the sandbox, outside the test's own folder. */
const char *shell_scratch_path(void);

/* Pauses between two polls. Returns false once SHELL_PATIENCE_MS have passed since `began`. */
bool shell_keep_waiting(int64_t began);

/* Starts a line of sh as the leader of a new session, on the named files or terminal. */
pid_t shell_spawn(const char *line, const char *in, const char *out, const char *err);

/* Whether the child has ended. If so it is reaped, and *status is as in shell_result. */
bool shell_reap(pid_t child, int *status);

/* Kills a child from shell_spawn() that has not been reaped, and its process group. */
void shell_kill(pid_t child);
