/* A throwaway OpenSSH server on loopback, for the user who runs the test. Needs SHELL_TEST(). */
#pragma once

#include "support/shell.h"

/*
 * Starts a server and returns the ssh command that logs in to it with a terminal. Give that, and
 * any remote command after it, to tmux_start() or pty_start().
 *
 * Sessions have the sandbox's HOME, XDG_* and PATH, but start in the user's real home folder: use
 * absolute paths. `force_command` is a ForceCommand line's value, or NULL. More lines of
 * sshd_config may follow it, each after a newline.
 */
const char *sshd_start(const char *force_command);
