/* The rules for what a participant may do next, and what each entry changes. */
#include <string.h>

#include "playtest/journal.h"

/* With no vowels a code spells nothing, and with no digits no spreadsheet reads it as a number. */
static const char code_letters[] = "BCDFGHJKLMNPQRSTVWXZ";
enum { CODE_DASH = 4 };

static void free_answers(answer_list *answers)
{
    LIST_EACH(*answers, answer)
        free(*answer);
    free(answers->items);
}

void participant_free(struct participant *participant)
{
    LIST_EACH(participant->walks, walk) {
        free_answers(&walk->answers);
        free(walk->steps.items);
    }
    free(participant->walks.items);
    free_answers(&participant->before);
    free_answers(&participant->after);
}

void participant_pick_code(char code[CODE_SIZE])
{
    struct rng rng = {rng_entropy()};
    for (int i = 0; i < CODE_SIZE - 1; i++)
        code[i] = code_letters[rng_below(&rng, COUNT_OF(code_letters) - 1)];
    code[CODE_DASH] = '-';
    code[CODE_SIZE - 1] = '\0';
}

bool participant_parse_code(const char *typed, char code[CODE_SIZE])
{
    int length = 0;
    for (; *typed; typed++) {
        if (*typed == '-' || *typed == ' ')
            continue;
        char letter = (char)(*typed & ~('a' - 'A'));
        if (!letter || !strchr(code_letters, letter) || length == CODE_SIZE - 1)
            return false;
        if (length == CODE_DASH)
            code[length++] = '-';
        code[length++] = letter;
    }
    code[length] = '\0';
    return length == CODE_SIZE - 1;
}

/*
 * Returns the map at a position of a row of a Williams design: a Latin square in which every map
 * comes at every position, and straight after every other map, equally often. All count from 0.
 */
static int balanced_map(int maps, int row, int position)
{
    if (row >= maps)
        position = maps - 1 - position;
    return ((position % 2 ? (position + 1) / 2 : maps - position / 2) + row) % maps;
}

void participant_menu(const struct participant *participant, const struct study *study,
                      int order[STUDY_MAX_MAPS])
{
    struct rng rng = rng_branch_text((struct rng){0}, participant->code);
    for (int i = 0, maps = (int)study->maps.count; i < maps; i++) {
        int other = study->order == ORDER_SHUFFLED ? rng_below(&rng, i + 1) : i;
        order[i] = other < i ? order[other] : i;
        order[other] = participant->row ? balanced_map(maps, participant->row - 1, i) : i;
    }
}

bool participant_has_walked(const struct participant *participant, int map)
{
    LIST_EACH(participant->walks, walk)
        if (walk->map == map)
            return true;
    return false;
}

struct walk *participant_last_walk(const struct participant *participant)
{
    size_t count = participant->walks.count;
    return count ? &participant->walks.items[count - 1] : NULL;
}

const answer_list *participant_answers(const struct participant *participant,
                                       enum occasion occasion)
{
    if (occasion == AFTER_EACH_MAP)
        return &participant_last_walk(participant)->answers;
    return occasion == BEFORE_ALL_MAPS ? &participant->before : &participant->after;
}

int participant_task(const struct participant *participant, const struct study *study)
{
    const struct walk *walk = participant_last_walk(participant);
    if (participant->before.count < study->asked[BEFORE_ALL_MAPS])
        return BEFORE_ALL_MAPS;
    if (walk && walk->state == WALK_OPEN)
        return TASK_WALK;
    if (walk && walk->answers.count < study->asked[AFTER_EACH_MAP])
        return AFTER_EACH_MAP;
    if (participant->walks.count < study->maps.count)
        return TASK_CHOOSE_MAP;
    return participant->after.count < study->asked[AFTER_ALL_MAPS] ? AFTER_ALL_MAPS : TASK_NONE;
}

static const char *check_walk(const struct participant *participant, const struct study *study,
                              const struct entry *entry, int task)
{
    if (task == TASK_WALK || task == AFTER_EACH_MAP)
        return "a walk begins before the last map is done";
    if (task == BEFORE_ALL_MAPS)
        return "a walk begins before the opening questions are answered";
    if (entry->map < 1 || entry->map > (int64_t)study->maps.count)
        return "the study has no such map";
    if (participant_has_walked(participant, (int)entry->map - 1))
        return "this map was already walked";
    return entry->floor < 1 ? "the map has no floor tiles" : NULL;
}

/* The questions of an occasion are answered in order, and may be answered again. */
static const char *check_answer(const struct participant *participant, const struct study *study,
                                const struct entry *entry, int task)
{
    const struct walk *walk = participant_last_walk(participant);
    enum occasion occasion = (enum occasion)(entry->kind - ENTRY_ANSWER);
    if (occasion == AFTER_EACH_MAP && (!walk || walk->state == WALK_OPEN))
        return "an answer comes before the end of a walk";
    if (occasion == BEFORE_ALL_MAPS && walk)
        return "an opening question is answered after a walk has begun";
    if (occasion == AFTER_ALL_MAPS && task != AFTER_ALL_MAPS && task != TASK_NONE)
        return "a closing question is answered before the last map is done";
    if (entry->question < 1 || entry->question > (int64_t)study->asked[occasion])
        return "the study has no such question";
    if (entry->question > (int64_t)participant_answers(participant, occasion)->count + 1)
        return "an earlier question has not been answered";
    const struct question *question = &study_questions(study, occasion)[entry->question - 1];
    if (question->option_count && !question_find_option(question, entry->answer))
        return "the question does not offer this answer";
    return NULL;
}

static bool is_step(const struct entry *entry)
{
    return entry->kind == ENTRY_MOVE || entry->kind == ENTRY_BUMP || entry->kind == ENTRY_EXIT;
}

const char *participant_check_entry(const struct participant *participant,
                                    const struct study *study, const struct entry *entry)
{
    const struct walk *walk = participant_last_walk(participant);
    int task = participant_task(participant, study);
    if (entry->kind == ENTRY_WALK)
        return check_walk(participant, study, entry, task);
    if (entry->kind >= ENTRY_ANSWER)
        return check_answer(participant, study, entry, task);
    if (entry->kind == ENTRY_ORDER) {
        if (study->order != ORDER_BALANCED || entry->row < 1 || entry->row > balanced_rows(study))
            return "the study has no such order";
        return participant->row ? "the order has already been given" : NULL;
    }
    if (task != TASK_WALK)
        return "no walk is going on";
    if (entry->time < walk->time)
        return "the time is earlier than that of the entry before";
    if (entry->direction >= DIRECTIONS)
        return "there is no such direction";
    if (entry->found > walk->floor - walk->visited)
        return "more tiles are visited than the map has";
    return is_step(entry) && walk->steps.count == STUDY_MAX_STEPS ? "the walk is too long" : NULL;
}

static void apply_to_walk(struct walk *walk, const struct entry *entry)
{
    if (is_step(entry))
        LIST_ADD(walk->steps, (unsigned char)entry->direction);
    walk->time = entry->time;
    walk->visited += entry->found;
    walk->moves += entry->kind == ENTRY_MOVE || entry->kind == ENTRY_EXIT;
    walk->collisions += entry->kind == ENTRY_BUMP;
    walk->resumed |= entry->kind == ENTRY_RESUME;
    walk->cramped |= entry->kind == ENTRY_CRAMPED;
    if (entry->kind == ENTRY_EXIT)
        walk->state = WALK_FINISHED;
    else if (entry->kind == ENTRY_GIVE_UP || walk->steps.count == STUDY_MAX_STEPS)
        walk->state = WALK_GIVEN_UP;
}

void participant_apply(struct participant *participant, const struct entry *entry)
{
    if (entry->kind == ENTRY_WALK) {
        LIST_ADD(participant->walks,
                 (struct walk){(int)entry->map - 1, .began = entry->began,
                               .shortest = entry->shortest, .floor = entry->floor, .visited = 1});
    } else if (entry->kind == ENTRY_ORDER) {
        participant->row = (int)entry->row;
    } else if (entry->kind >= ENTRY_ANSWER) {
        answer_list *answers = (answer_list *)participant_answers(
            participant, (enum occasion)(entry->kind - ENTRY_ANSWER));
        if ((size_t)entry->question > answers->count)
            LIST_ADD(*answers, NULL);
        free(answers->items[entry->question - 1]);
        answers->items[entry->question - 1] = alloc_text(entry->answer);
    } else {
        apply_to_walk(participant_last_walk(participant), entry);
    }
}
