/* Bash completion, by pressing Tab in a real bash. */
#include "support/tmux.h"

static struct tmux *start_bash(void)
{
    shell_need("bash");
    shell_write("bashrc", "PS1='ready> '\n. \"$HEXCAVE_SOURCE/src/app/cli/completion.bash\"\n"
                          "bind 'set show-all-if-ambiguous on'\n");
    struct tmux *tmux = tmux_start(100, 30, "INPUTRC=/dev/null bash --noprofile --rcfile bashrc");
    tmux_wait(tmux, "ready>");
    return tmux;
}

/* The caret shows where the completion ended, and so whether it added a space. */
static void check(struct tmux *tmux, const char *typed, const char *shown)
{
    tmux_type(tmux, shell_format("hexcave %s", typed));
    tmux_keys(tmux, "Tab ^");
    assert_contains(tmux_wait(tmux, "^"), shown);
    tmux_keys(tmux, "C-u C-l");
    tmux_wait_gone(tmux, "^");
}

static void completes_commands_options_and_their_values(void **state)
{
    (void)state;
    struct tmux *tmux = start_bash();
    check(tmux, "gen", "hexcave generate ^");
    check(tmux, "--res", "--resume ^");
    check(tmux, "generate --sc", "--scale ^");
    check(tmux, "--seed 1 survey --va", "--vary ^");
    check(tmux, "survey --by chok", "--by chokepoints ^");
    check(tmux, "survey --metrics floor,det", "floor,detour ^");
    check(tmux, "generate -f cs", "-f csv ^");
    check(tmux, "generate --format=js", "--format=json ^");
    check(tmux, "--color n", "--color never ^");
    check(tmux, "generate --seed c", "--seed c^");
}

static void completes_presets_and_files(void **state)
{
    (void)state;
    shell_ok("mkdir -p \"$XDG_CONFIG_HOME/hexcave/presets\" zone &&"
             "echo 'seed: 1' | tee 'zone/my cave.yaml' > "
             "\"$XDG_CONFIG_HOME/hexcave/presets/xanadu.yaml\"");
    struct tmux *tmux = start_bash();
    check(tmux, "desc", "hexcave descent ^");
    check(tmux, "presets xan", "presets xanadu ^");
    check(tmux, "generate zo", "generate zone/^");
    check(tmux, "check zone/m", "check zone/my\\ cave.yaml ^");
}

static void completes_settings_and_their_choices(void **state)
{
    (void)state;
    struct tmux *tmux = start_bash();
    check(tmux, "--set life.bi", "--set life.birth_limit=^");
    check(tmux, "generate --set=layers.2.dla.m", "--set=layers.2.dla.mode=^");
    check(tmux, "--set dla.mode=o", "--set dla.mode=outward ^");
    check(tmux, "--set layers.3.algorithm=wa", "algorithm=walk ^");
    check(tmux, "--set stag", "--set stages.^");
    check(tmux, "--set stages.2.gen", "--set stages.2.generations=^");
    check(tmux, "--set stages.2.mode=c", "--set stages.2.mode=central ^");
    check(tmux, "--set layers.2.stages.1.within=m", "stages.1.within=moss ^");
    check(tmux, "survey --vary grid.shape=", "flat    pointy  square");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(completes_commands_options_and_their_values),
        SHELL_TEST(completes_presets_and_files),
        SHELL_TEST(completes_settings_and_their_choices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
