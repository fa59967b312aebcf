#include <stdlib.h>
#include <string.h>

#include "support/fuzz.h"
#include "support/shell.h"
#include "system/file.h"
#include "system/folder.h"

static bool any(const char *name)
{
    return *name;
}

static void every_kept_input_replays(void **state)
{
    (void)state;
    for (const struct fuzz_target *target = fuzz_targets; target->name; target++) {
        const char *path = shell_format("%s/tests/fuzz/%s", getenv("HEXCAVE_SOURCE"), target->name);
        struct folder folder = folder_list(path, any);
        assert_true(folder.files.count > 0);
        for (size_t i = 0; i < folder.files.count; i++) {
            const char *file = folder.files.items[i].path;
            size_t size;
            char *bytes = (char *)shell_read(file, &size);
            if (target->run(bytes, size) != (strncmp(file_base_name(file), "good-", 5) == 0))
                fail_msg("the wrong verdict on %s", file);
        }
        folder_free(&folder);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {SHELL_TEST(every_kept_input_replays)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
