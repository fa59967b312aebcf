#include "support/shell.h"

#include <fcntl.h>
#include <ftw.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/alloc.h"
#include "system/clock.h"
#include "system/file.h"

struct deferred {
    void (*release)(void *);
    void *thing;
};

/* One test runs at a time, and the environment and working folder are the process's anyway. */
static struct sandbox {
    char root[32];
    char **outer_environment;
    int outer_folder, scratch_count;
    LIST_OF(struct deferred) deferred;
} sandbox;

void *shell_defer(void (*release)(void *), void *thing)
{
    LIST_ADD(sandbox.deferred, (struct deferred){release, thing});
    return thing;
}

char *shell_vformat(const char *format, va_list args)
{
    return shell_defer(free, alloc_vformat(format, args));
}

char *shell_format(const char *format, ...)
{
    SHELL_FORMAT_ARGUMENTS(text, format);
    return text;
}

const char *shell_scratch_path(void)
{
    return shell_format("%s/%d", sandbox.root, sandbox.scratch_count++);
}

static void make_folders(const char *path)
{
    struct error error = {0};
    if (!file_make_folders(path, &error))
        fail_msg("%s", error.text);
}

static const char *make_sandbox_folder(const char *name)
{
    const char *path = shell_format("%s/%s", sandbox.root, name);
    make_folders(path);
    return path;
}

/* Tests may change the environment freely, since it is put back after each. */
static void enter_environment(void)
{
    static const char *const unwanted[] = {"LC_ALL",    "LC_CTYPE",   "LANGUAGE", "NO_COLOR",
                                           "LINES",     "COLUMNS",    "TMUX",     "COLORTERM",
                                           "MAKEFLAGS", "LC_TERMINAL"};
    size_t count = 0;
    while (environ[count])
        count++;
    sandbox.outer_environment = shell_defer(free, alloc_copy(environ, count + 1, sizeof *environ));

    for (int i = 0; i < COUNT_OF(unwanted); i++)
        unsetenv(unwanted[i]);
    setenv("LANG", "C.UTF-8", 1);
    setenv("TERM", "xterm-256color", 1);
    setenv("SHELL", "/bin/sh", 1);
    setenv("HOME", make_sandbox_folder("home"), 1);
    setenv("XDG_CONFIG_HOME", make_sandbox_folder("config"), 1);
    setenv("XDG_STATE_HOME", make_sandbox_folder("state"), 1);
    setenv("XDG_DATA_HOME", make_sandbox_folder("data"), 1);
    setenv("XDG_CACHE_HOME", make_sandbox_folder("cache"), 1);

    const char *bin = make_sandbox_folder("bin"), *binary = getenv("HEXCAVE");
    setenv("PATH", shell_format("%s:%s:/usr/sbin", bin, getenv("PATH")), 1);
    if (binary)
        assert_int_equal(symlink(binary, shell_format("%s/hexcave", bin)), 0);
}

static void leave_environment(void)
{
    clearenv();
    for (char **entry = sandbox.outer_environment; *entry; entry++)
        putenv(*entry);
}

int shell_setup(void **state)
{
    (void)state;
    /* The sandbox is not under $TMPDIR, because sockets go here and their paths must be short. */
    sandbox = (struct sandbox){.root = "/tmp/hexcave-test-XXXXXX"};
    assert_non_null(mkdtemp(sandbox.root));
    sandbox.outer_folder = open(".", O_RDONLY | O_CLOEXEC);
    enter_environment();
    return chdir(make_sandbox_folder("work"));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

int shell_teardown(void **state)
{
    (void)state;
    leave_environment();
    while (sandbox.deferred.count) {
        struct deferred last = sandbox.deferred.items[--sandbox.deferred.count];
        last.release(last.thing);
    }
    free(sandbox.deferred.items);
    int result = fchdir(sandbox.outer_folder);
    close(sandbox.outer_folder);
    nftw(sandbox.root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    return result;
}

void shell_write_bytes(const char *path, const void *bytes, size_t size)
{
    make_folders(shell_format("%.*s.", (int)(file_base_name(path) - path), path));
    FILE *stream = fopen(path, "wb");
    assert_non_null(stream);
    assert_int_equal(fwrite(bytes, 1, size, stream), size);
    assert_int_equal(fclose(stream), 0);
}

void shell_write(const char *path, const char *text)
{
    shell_write_bytes(path, text, strlen(text));
}

const char *shell_read(const char *path, size_t *size)
{
    struct error error = {0};
    char *bytes = NULL;
    size_t ignored = 0;
    if (!file_read(path, (size_t)1 << 30, &bytes, size ? size : &ignored, &error))
        fail_msg("%s", error.text);
    return shell_defer(free, bytes);
}

bool shell_keep_waiting(int64_t began)
{
    int64_t waited = clock_ms() - began;
    poll(NULL, 0, (int)CLAMP(waited / 8, 1, 50));
    return waited < SHELL_PATIENCE_MS;
}

static void redirect(int descriptor, const char *path, int flags)
{
    int opened = open(path, flags, 0600);
    if (opened < 0 || dup2(opened, descriptor) < 0)
        _exit(126);
    if (opened != descriptor)
        close(opened);
}

pid_t shell_spawn(const char *line, const char *in, const char *out, const char *err)
{
    pid_t child = fork();
    assert_true(child >= 0);
    if (child > 0)
        return child;

    /* A test run in the background or under nohup would hand down ignored signals. */
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    setsid();
    redirect(STDIN_FILENO, in, O_RDWR);
    redirect(STDOUT_FILENO, out, O_WRONLY | O_CREAT | O_APPEND);
    redirect(STDERR_FILENO, err, O_WRONLY | O_CREAT | O_APPEND);
    execl("/bin/sh", "sh", "-c", line, (char *)NULL);
    _exit(127);
}

bool shell_reap(pid_t child, int *status)
{
    int how = 0;
    if (waitpid(child, &how, WNOHANG) != child)
        return false;
    *status = WIFSIGNALED(how) ? 128 + WTERMSIG(how) : WEXITSTATUS(how);
    return true;
}

void shell_kill(pid_t child)
{
    kill(child, SIGKILL);
    kill(-child, SIGKILL);
    waitpid(child, NULL, 0);
}

struct shell_result shell_run(const char *format, ...)
{
    SHELL_FORMAT_ARGUMENTS(line, format);
    const char *out = shell_scratch_path(), *err = shell_scratch_path();
    struct shell_result result = {0};
    pid_t child = shell_spawn(line, "/dev/null", out, err);
    for (int64_t began = clock_ms(); !shell_reap(child, &result.status);) {
        if (!shell_keep_waiting(began)) {
            shell_kill(child);
            fail_msg("did not end: %s", line);
        }
    }
    result.out = shell_read(out, &result.out_size);
    result.err = shell_read(err, NULL);
    if (strstr(result.err, "Sanitizer:") || strstr(result.err, "runtime error:"))
        fail_msg("%s\n%s", line, result.err);
    return result;
}

const char *shell_ok(const char *format, ...)
{
    SHELL_FORMAT_ARGUMENTS(line, format);
    struct shell_result result = shell_run("%s", line);
    if (result.status != 0)
        fail_msg("status %d from: %s\n%s%.2000s", result.status, line, result.err, result.out);
    return result.out;
}

void shell_wait(const char *format, ...)
{
    SHELL_FORMAT_ARGUMENTS(line, format);
    for (int64_t began = clock_ms(); shell_run("%s", line).status != 0;)
        if (!shell_keep_waiting(began))
            fail_msg("never succeeded: %s", line);
}

const char *shell_cap(int megabytes, int seconds)
{
    bool plain = shell_run("(ulimit -v 200000; hexcave --version) >/dev/null 2>&1").status == 0;
    return plain ? shell_format("ulimit -t %d; ulimit -v %d;", seconds, 1024 * megabytes) : "";
}

void shell_need(const char *program)
{
    if (shell_run("command -v %s", program).status == 0)
        return;
    print_error("%s is not installed\n", program);
    if (getenv("CI"))
        fail();
    skip();
}

void shell_check_text(const char *text, const char *part, bool wanted, const char *file, int line)
{
    if ((strstr(text, part) != NULL) == wanted)
        return;
    print_error("%s \"%s\" in:\n%s\n", wanted ? "no" : "unwanted", part, text);
    _fail(file, line);
}
