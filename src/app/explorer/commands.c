#include "explorer/commands.h"

struct argument *arguments_add(argument_list *list, const char *name, const char *about, int way)
{
    LIST_ADD(*list, (struct argument){alloc_text(name), alloc_text(about), .way = way});
    return &LIST_LAST(*list);
}

void argument_free(struct argument *argument)
{
    free(argument->name);
    free(argument->about);
}

bool mode_lies_in(enum mode mode, enum mode outer)
{
    while (mode != outer && mode != MODE_ANYWHERE)
        mode = mode_table[mode].outer;
    return mode == outer;
}

static const struct explorer_command *find_in_mode(enum mode mode, uint32_t key, int *way)
{
    COMMANDS_EACH(command) {
        if (command->mode == mode && key_set_has(&command->keys, key, way)) {
            *way = key_is_family(command->keys.forward[0]) ? *way : command->way;
            return command;
        }
    }
    return NULL;
}

/* The keys that work anywhere come first, so that no tile's glyph can hide one. */
const struct explorer_command *commands_find_key(enum mode mode, uint32_t key, int *way)
{
    const struct explorer_command *command = find_in_mode(MODE_ANYWHERE, key, way);
    for (; !command && mode != MODE_ANYWHERE; mode = mode_table[mode].outer)
        command = find_in_mode(mode, key, way);
    return command;
}

/* A gesture of the painter ends before a command of the map or the cursor changes the tiles. */
static void run(struct explorer *explorer, const struct explorer_command *command, int way,
                const struct argument *argument)
{
    if (mode_lies_in(MODE_CURSOR, command->mode) && command->mode != MODE_ANYWHERE &&
        !key_is_family(command->keys.forward[0]))
        explorer_settle(explorer);
    if (command->change) {
        motion_stop(&explorer->motion);
        command->change(&explorer->editor);
    } else if (command->take) {
        command->take(explorer, argument);
    } else if (command->direct) {
        command->direct(explorer, way);
    } else {
        command->act(explorer);
    }
}

/* The change that a command has waited for may give its key another meaning. */
void commands_press(struct explorer *explorer, uint32_t key)
{
    int way = 0;
    enum mode mode = explorer->panel ? MODE_ANYWHERE : explorer_mode(explorer);
    const struct explorer_command *command = commands_find_key(mode, key, &way);
    if (command && (command->at_once || !explorer->editor.job))
        run(explorer, command, way, NULL);
    else if (command && explorer_await(explorer))
        commands_press(explorer, key);
}

void commands_run(struct explorer *explorer, const struct explorer_command *command,
                  const struct argument *argument)
{
    const struct mode_facts *mode = &mode_table[command->mode];
    if (command->mode != MODE_ANYWHERE)
        panels_close_all(explorer);
    if (!command->at_once && !explorer_await(explorer))
        return;
    bool outside = !mode_lies_in(explorer_mode(explorer), command->mode);
    if (outside && mode->enter) {
        mode->enter(explorer);
        painter_follow(explorer);
    }
    if (outside && mode->needs)
        editor_say(&explorer->editor, TONE_PLAIN, "%s", mode->needs);
    else if (key_is_family(command->keys.forward[0]))
        editor_say(&explorer->editor, TONE_PLAIN, "%s", command->help);
    else
        run(explorer, command, argument ? argument->way : command->way, argument);
}

void commands_hints(const char *hints, char text[HINTS_SIZE])
{
    text[0] = '\0';
    while (*hints) {
        size_t length = strcspn(hints, "|"), name = strcspn(hints, "=|");
        size_t words = name < length ? name + 1 : 0;
        COMMANDS_EACH(command) {
            if (*command->name != *hints || strncmp(command->name, hints, name) != 0 ||
                command->name[name])
                continue;
            text_append(text, HINTS_SIZE, "%s ", key_spell(command->keys.forward[0]).text);
        }
        length += hints[length] == '|';
        text_append(text, HINTS_SIZE, "%.*s", (int)(length - words), hints + words);
        hints += length;
    }
}
