/* Study files, freezing, participants' files and the tables made from them. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "playtest/study.h"
#include "support/shell.h"

#define ONE_MAP "maps: [{source: caverns, seed: 1}]\n"
#define COPY_SAMPLE "cp -R \"$HEXCAVE_SOURCE/tests/data/results-1\" out && chmod -R u+w out"

/* What is wrong with running the study in the folder `out`; "" if nothing is. */
static const char *open_study(const char *name)
{
    struct study study;
    struct error error = {0};
    bool opened = study_snapshot_open(&study, name, "out", NULL, &error);
    assert_int_equal(opened, error.count == 0);
    study_free(&study);
    return shell_format("%s", error.text);
}

static void mistakes_have_a_place_and_freeze_nothing(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"questions: []\n", "maps"},
        {"maps: []\n", "s.yaml:1:7: maps: it takes 1 to 100"},
        {"maps:\n  - {source: caverns}\n", "s.yaml:2:5: map A needs a `seed`"},
        {"maps: [{source: cavern, seed: 1}]\n", "did you mean caverns"},
        {"maps: [{source: gone.yaml, seed: 1}]\n", "gone.yaml: cannot open"},
        {"maps: [{source: caverns, sead: 1}]\n", "seed"},
        {"maps: [{source: caverns, seed: 1, set: {life.fill: 0%}}]\n", "map A has no way"},
        {"maps: [{source: caverns, seed: 1, label: b}, {source: caverns, seed: 2}]\n",
         "another map"},
        {ONE_MAP "order: random\n", "s.yaml:2:8: order"},
        {ONE_MAP "format: hexcave-study/2\n", "hexcave-study/1"},
        {ONE_MAP "questions: [{id: a}]\n", "ask"},
        {ONE_MAP "questions: [{id: a, ask: b, scale: 1}]\n", "2 to 10"},
        {ONE_MAP "questions: [{id: a, ask: b, scale: 5, choices: [c, d]}]\n", "not both"},
        {ONE_MAP "questions: [{id: a, ask: b, choices: [c, d, c]}]\n", "offered twice"},
        {ONE_MAP "questions: [{id: a, ask: b, choices: [c, ~]}]\n", "empty"},
        {ONE_MAP "questions: [{id: a, ask: b, choices: [c, \"d\\ne\"]}]\n", "one line"},
        {ONE_MAP "questions: [{id: a, ask: b, low: c}]\n", "no `scale`"},
        {ONE_MAP "questions: [{id: a, ask: b}, {id: A, ask: c}]\n", "another question"},
        {ONE_MAP "questions: [{id: moves, ask: b}]\n", "already have a column"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        shell_write("s.yaml", cases[i][0]);
        assert_contains(open_study("s.yaml"), cases[i][1]);
        struct shell_result checked = shell_run("test ! -e out && hexcave check s.yaml");
        assert_int_equal(checked.status, 1);
        assert_contains(checked.err, cases[i][1]);
    }
}

static void check_reports_the_file_and_its_sources_together(void **state)
{
    (void)state;
    shell_write("s.yaml",
                "view: side\nmaps: [{source: gone.yaml}, {label: x}, {source: caverns}]\n");
    const char *mistakes = shell_run("hexcave check s.yaml").err;
    assert_contains(mistakes, "s.yaml:1:7: view");
    assert_contains(mistakes, "gone.yaml: cannot open");
    assert_contains(mistakes, "map C needs a `seed`");
}

static const char whole_study[] = "title: Títle\n"
                                  "intro: \"One\\n\\n no \"\n"
                                  "torch: 4\n"
                                  "maps:\n"
                                  "  - {source: maps/preset.yaml, seed: 010}\n"
                                  "  - {source: maps/saved.yaml, label: 'no'}\n"
                                  "  - {source: descent, seed: x, set: {life: {fill: 50%}}}\n"
                                  "questions:\n"
                                  "  - {id: a, ask: Why, scale: 5, low: bad}\n"
                                  "  - {id: b, ask: Which, choices: [yes, '~']}\n";

static void write_whole_study(void)
{
    shell_write("in/s.yaml", whole_study);
    shell_write("in/maps/preset.yaml", "algorithm: worms\n");
    shell_ok("hexcave generate --seed 3 -o in/maps/saved.yaml");
}

static void a_changed_study_is_refused(void **state)
{
    (void)state;
    static const char *const changes[][2] = {
        {"sed -i s/Títle/Title/ in/s.yaml", "the title"},
        {"sed -i s/One/Two/ in/s.yaml", "the intro"},
        {"sed -i /torch/d in/s.yaml", "the torch"},
        {"sed -i s/010/11/ in/s.yaml", "map A"},
        {"sed -i s/50%/51%/ in/s.yaml", "map C"},
        {"sed -i s/Why/How/ in/s.yaml", "question a"},
        {"sed -i s/yes/no/ in/s.yaml", "question b"},
        {"sed -i '$d' in/s.yaml", "the number of questions"},
        {"echo 'worms.count: 2' >> in/maps/preset.yaml", "map A"},
        {"hexcave generate --seed 4 -o in/maps/saved.yaml", "map no"},
    };
    write_whole_study();
    assert_string_equal(open_study("in/s.yaml"), "");
    const char *before = shell_ok("cat out/frozen/*");
    for (int i = 0; i < COUNT_OF(changes); i++) {
        shell_ok("%s", changes[i][0]);
        assert_contains(open_study("in/s.yaml"), shell_format("%s has changed", changes[i][1]));
        write_whole_study();
    }
    shell_ok("echo '# a comment changes nothing' >> in/s.yaml");
    assert_string_equal(open_study("in/s.yaml"), "");
    shell_ok("rm -r in");
    assert_string_equal(open_study("out/frozen/study.yaml"), "");
    assert_string_equal(shell_ok("cat out/frozen/*"), before);
}

static void results_never_get_another_study(void **state)
{
    (void)state;
    shell_ok(COPY_SAMPLE " && rm -r out/frozen");
    assert_contains(open_study("demo"), "but not their study");
    assert_contains(shell_run("hexcave results out").err, "no study has been run here");
}

static void a_freeze_that_was_cut_short_is_done_again(void **state)
{
    (void)state;
    shell_write("out/frozen/map-1.yaml", "format: hexca");
    assert_string_equal(open_study("demo"), "");
}

static void the_first_format_is_read_for_good(void **state)
{
    (void)state;
    shell_ok(COPY_SAMPLE);
    const char *table = shell_ok("hexcave results out");
    assert_string_equal(table, shell_read("out/walks.csv", NULL));
    assert_string_equal(shell_ok("hexcave results out --summary | sed -E 's/(,[^,]*){10}$//'"),
                        shell_read("out/summary.csv", NULL));
    assert_string_equal(open_study("out/frozen/study.yaml"), "");
    assert_string_equal(shell_ok("sed -i 's/$/\\r/' out/*.log && hexcave results out"), table);
}

static void a_damaged_file_is_named_and_the_rest_merged(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"hexcave-results/3\n", ":1:1: these results are in a newer format"},
        {"hexcave-results/1\nmove 1 2 1\n", ":2:1: no walk"},
        {"hexcave-results/1\nwalk 9 0 3 4\n", ":2:1: the study has no such map"},
        {"hexcave-results/1\nwalk 1 0 3 4\nmove 1 8 1\n", ":3:1: there is no such direction"},
        {"hexcave-results/1\nwalk 1 0 3 4\nmove -1 2 1\n", ":3:1: a number"},
        {"hexcave-results/1\nwalk 1 0 3 4\ngive-up 1\nanswer 1 6\n", ":4:1: the question does not"},
        {"hexcave-results/1\nwalk 1 0 3 4\ngive-up 1\nanswer 2 5\n", ":4:1: an earlier question"},
        {"hexcave-results/1\nwalk 1 0 3 4\ngive-up 1\nanswer 0 5\n", ":4:1: the study has no such"},
        {"hexcave-results/1\nwalk 1 0 3 4\nanswer 1 5\n", ":3:1: an answer comes before"},
    };
    shell_ok(COPY_SAMPLE);
    const char *table = shell_read("out/walks.csv", NULL);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        shell_write("out/ZZZZ-ZZZZ.log", cases[i][0]);
        struct shell_result result = shell_run("hexcave results out");
        assert_int_equal(result.status, 1);
        assert_contains(result.err, shell_format("out/ZZZZ-ZZZZ.log%s", cases[i][1]));
        assert_contains(result.out, table);
    }
}

/* A kill or a power cut can leave any beginning of a file. */
static void a_file_cut_at_any_byte_goes_on_from_its_last_line(void **state)
{
    (void)state;
    struct study study;
    struct error error = {0};
    size_t size;
    shell_ok(COPY_SAMPLE);
    assert_true(study_snapshot_read(&study, "out", &error));
    const char *whole = shell_read("out/BCDF-GHJK.log", &size);
    for (size_t cut = 0; cut <= size; cut++) {
        shell_write_bytes("out/ZZZZ-ZZZZ.log", whole, cut);
        struct journal journal;
        assert_int_equal(journal_open(&journal, &study, "out", "ZZZZ-ZZZZ", false, &error),
                         JOURNAL_OPENED);
        const char *kept = shell_format("%.*s", (int)journal.size, whole);
        assert_true((size_t)journal.size >= cut ||
                    !memchr(whole + journal.size, '\n', cut - (size_t)journal.size));

        const struct walk *walk = participant_last_walk(&journal.participant);
        if (walk && walk->state == WALK_OPEN) {
            assert_true(
                journal_add(&journal, &(struct entry){ENTRY_GIVE_UP, .time = 99999}, &error));
            assert_string_equal(
                shell_read(journal.path, NULL),
                shell_format("hexcave-results/2%sgive-up 99999\n", strchr(kept, '\n')));
        }
        journal_close(&journal);
    }
    study_free(&study);
}

static void shuffled_menus_are_fair(void **state)
{
    (void)state;
    enum { MAPS = 5, PEOPLE = 5000 };
    struct study study = {.order = ORDER_SHUFFLED, .maps.count = MAPS};
    int counts[MAPS][MAPS] = {{0}};
    for (int person = 0; person < PEOPLE; person++) {
        struct participant participant = {0};
        int menu[STUDY_MAX_MAPS];
        text_append(participant.code, CODE_SIZE, "%d", person);
        participant_menu(&participant, &study, menu);
        for (int i = 0; i < MAPS; i++)
            counts[i][menu[i]]++;
    }
    for (int i = 0; i < MAPS * MAPS; i++)
        assert_in_range(counts[i / MAPS][i % MAPS], 900, 1100);
}

static void codes_are_read_as_people_type_them(void **state)
{
    (void)state;
    char code[CODE_SIZE];
    assert_true(participant_parse_code(" bcdf ghJK ", code));
    assert_string_equal(code, "BCDF-GHJK");
    static const char *const wrong[] = {"",          "BCDF-GHJ", "BCDF-GHJKL",
                                        "ABCD-GHJK", "../../BC", "BCDF-GHJé"};
    for (int i = 0; i < COUNT_OF(wrong); i++)
        assert_false(participant_parse_code(wrong[i], code));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(mistakes_have_a_place_and_freeze_nothing),
        SHELL_TEST(check_reports_the_file_and_its_sources_together),
        SHELL_TEST(a_changed_study_is_refused),
        SHELL_TEST(results_never_get_another_study),
        SHELL_TEST(a_freeze_that_was_cut_short_is_done_again),
        SHELL_TEST(the_first_format_is_read_for_good),
        SHELL_TEST(a_damaged_file_is_named_and_the_rest_merged),
        SHELL_TEST(a_file_cut_at_any_byte_goes_on_from_its_last_line),
        SHELL_TEST(shuffled_menus_are_fair),
        SHELL_TEST(codes_are_read_as_people_type_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
