/* Bash completion: by pressing Tab in a real bash, and against the program's own tables. */
#include <string.h>

#include "files/save.h"
#include "formats/preset.h"
#include "level/metric.h"
#include "support/tmux.h"
#include "world/settings.h"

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
    check(tmux, "generate --with distance,ch", "distance,chamber ^");
    check(tmux, "survey --where 'chok", "'chokepoints'^");
    check(tmux, "playtest dem", "playtest demo ^");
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
    check(tmux, "--set things.2.wh", "--set things.2.where=^");
    check(tmux, "survey --vary algorithm=walk,wor", "algorithm=walk,worms ^");
    check(tmux, "survey --vary grid.shape=", "flat    pointy  square");
}

/* Returns what is offered after "hexcave " and `typed`, with a newline around each word. */
static const char *offers(const char *typed)
{
    const char *word = strrchr(typed, ' ') ? strrchr(typed, ' ') + 1 : typed;
    shell_write("complete", shell_format(". \"$HEXCAVE_SOURCE/src/app/cli/completion.bash\"\n"
                                         "COMP_LINE='hexcave %s' COMP_POINT=${#COMP_LINE}\n"
                                         "_hexcave hexcave '%s'\n"
                                         "printf '%%s\\n' '' \"${COMPREPLY[@]}\"\n",
                                         typed, word));
    return shell_ok("bash complete");
}

#define assert_offered(offered, ...) \
    assert_contains(offered, shell_format("\n%s\n", shell_format(__VA_ARGS__)))

static void assert_all_offered(const char *typed, const char *const *names)
{
    for (const char *offered = offers(typed); *names; names++)
        assert_offered(offered, "%s", *names);
}

static void knows_every_setting_and_choice(void **state)
{
    (void)state;
    const char *keys = offers("--set ");
    SETTINGS_EACH(setting) {
        char *key = shell_format("%s", setting->key), *entry = strstr(key, ".N.");
        if (entry)
            entry[1] = '1';
        if (setting->type != VALUE_BLOCK)
            assert_offered(entry ? offers(shell_format("--set %s", key)) : keys, "%s=", key);
        if (setting->choices)
            assert_all_offered(shell_format("--set %s=", key), setting->choices);
    }
}

static void knows_every_format_view_metric_and_preset(void **state)
{
    (void)state;
    assert_all_offered("--view ", SETTING(play.view)->choices);
    assert_all_offered("generate --with ", output_with_names);
    const char *formats = offers("generate -f "), *metrics = offers("survey --by ");
    const char *sources = offers("generate "), *help = shell_ok("hexcave survey --help");
    for (int i = 0; i < format_count; i++)
        assert_offered(formats, "%s", format_table[i].name);
    for (int i = 0; i < METRICS; i++) {
        assert_offered(metrics, "%s", metric_table[i].name);
        assert_contains(help, metric_table[i].name);
    }
    for (const struct builtin *builtin = builtin_presets; builtin->name; builtin++)
        assert_offered(sources, "%s", builtin->name);
    help = shell_ok("hexcave --help");
    for (const char *const *view = SETTING(play.view)->choices; *view; view++)
        assert_contains(help, *view);
}

/* Runs a statement for each word that a line of sh prints. */
#define EACH_WORD(word, ...)                                                     \
    for (char *word##_rest = shell_format("%s", shell_ok(__VA_ARGS__)), *(word); \
         ((word) = strtok_r(word##_rest, " \n", &word##_rest));)

/* The program names all of a command's options when it is given the ambiguous `--=`. */
static void knows_every_command_and_option(void **state)
{
    (void)state;
    shell_write("a-file", "");
    const char *commands = offers("");
    int count = 0;
    EACH_WORD(command,
              "sed -n 's/^ *[.]name = \"\\(.*\\)\",/\\1/p' \"$HEXCAVE_SOURCE\"/src/app/cli/*.c")
    {
        assert_offered(commands, "%s", command);
        assert_string_equal(shell_ok("hexcave %s --help | awk 'length > 80'", command), "");
        const char *options = offers(shell_format("%s --", command));
        EACH_WORD(option, "hexcave %s --= 2>&1 | sed -n 's/.*any of//p'", command)
        {
            count++;
            if (strcmp(command, "survey") == 0 && strcmp(option, "--seed") == 0)
                continue; /* It is known only so that it can be refused with a reason. */
            assert_offered(options, "%s", option);

            /* An option that the script does not know is followed by sources, as a flag is. */
            bool takes_file = strcmp(option, "--output") == 0 || strcmp(option, "--tileset") == 0;
            if (!takes_file &&
                strstr(shell_run("hexcave %s %s", command, option).err, "needs a value"))
                assert_lacks(offers(shell_format("%s %s a-", command, option)), "a-file");
        }
    }
    assert_true(count > 40);
    const char *colours = offers("--color ");
    EACH_WORD(colour, "hexcave --color qqqqqqqq 2>&1 | sed -n 's/,//g; s/ or//; s/.*choose//p'")
    assert_offered(colours, "%s", colour);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(completes_commands_options_and_their_values),
        SHELL_TEST(completes_presets_and_files),
        SHELL_TEST(completes_settings_and_their_choices),
        SHELL_TEST(knows_every_setting_and_choice),
        SHELL_TEST(knows_every_format_view_metric_and_preset),
        SHELL_TEST(knows_every_command_and_option),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
