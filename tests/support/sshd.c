#include "support/sshd.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/alloc.h"
#include "system/clock.h"

static int free_port(void)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int probe = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(bind(probe, (struct sockaddr *)&address, size), 0);
    assert_int_equal(getsockname(probe, (struct sockaddr *)&address, &size), 0);
    close(probe);
    return ntohs(address.sin_port);
}

static const char *make_key(void)
{
    const char *path = shell_scratch_path();
    shell_ok("ssh-keygen -q -t ed25519 -N '' -f %s", path);
    return path;
}

static const char *write_config(int port, const char *host_key, const char *user_key,
                                const char *force_command)
{
    static const char *const passed[] = {"HOME",           "PATH",          "XDG_CONFIG_HOME",
                                         "XDG_STATE_HOME", "XDG_DATA_HOME", "LANG"};
    const char *config =
        shell_format("ListenAddress 127.0.0.1:%d\n"
                     "HostKey %s\n"
                     "AuthorizedKeysFile %s.pub\n"
                     "AuthenticationMethods publickey\n"
                     "StrictModes no\n"
                     "PidFile none\n"
                     "PermitUserRC no\n"
                     "DisableForwarding yes\n"
                     "ForceCommand %s\n"
                     "SetEnv",
                     port, host_key, user_key, force_command ? force_command : "none");
    for (int i = 0; i < COUNT_OF(passed); i++)
        config = shell_format("%s \"%s=%s\"", config, passed[i], getenv(passed[i]));
    const char *path = shell_scratch_path();
    shell_write(path, shell_format("%s\n", config));
    return path;
}

static void release(void *server)
{
    shell_kill(*(pid_t *)server);
    free(server);
}

static void serve(const char *config)
{
    /* As root it needs this folder, which only the system's own service would have made. */
    if (geteuid() == 0)
        mkdir("/run/sshd", 0755);

    const char *log = shell_scratch_path();
    shell_write(log, "");
    pid_t server = shell_spawn(shell_format("exec \"$(command -v sshd)\" -D -e -f %s", config),
                               "/dev/null", log, log);
    shell_defer(release, alloc_copy(&server, 1, sizeof server));
    for (int64_t began = clock_ms(); !strstr(shell_read(log, NULL), "Server listening");)
        if (!shell_keep_waiting(began))
            fail_msg("sshd did not start:\n%s", shell_read(log, NULL));
}

const char *sshd_start(const char *force_command)
{
    shell_need("sshd");
    shell_need("ssh");
    const char *host_key = make_key(), *user_key = make_key(), *known = shell_scratch_path();
    int port = free_port();
    serve(write_config(port, host_key, user_key, force_command));
    shell_ok("echo \"[127.0.0.1]:%d $(cat %s.pub)\" >%s", port, host_key, known);
    return shell_format(
        "ssh -tt -F /dev/null -p %d -i %s -o IdentitiesOnly=yes -o IdentityAgent=none "
        "-o BatchMode=yes -o UserKnownHostsFile=%s -o LogLevel=ERROR 127.0.0.1",
        port, user_key, known);
}
