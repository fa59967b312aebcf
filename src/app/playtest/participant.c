#include "playtest/participant.h"

#include <stdlib.h>
#include <string.h>

#include "base/rng.h"
#include "playtest/balance.h"

/* With no vowels a code spells nothing, and with no digits no spreadsheet reads it as a number. */
static const char code_letters[] = "BCDFGHJKLMNPQRSTVWXZ";
enum { CODE_DASH = 4 };

static void free_answers(answer_list *answers)
{
    for (size_t i = 0; i < answers->count; i++)
        free(answers->items[i]);
    free(answers->items);
}

void participant_free(struct participant *participant)
{
    for (size_t i = 0; i < participant->walks.count; i++) {
        struct walk *walk = &participant->walks.items[i];
        free_answers(&walk->answers);
        free(walk->steps.items);
    }
    free(participant->walks.items);
    free_answers(&participant->before);
    free_answers(&participant->after);
    *participant = (struct participant){0};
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

void participant_menu(const struct participant *participant, const struct study *study,
                      int order[STUDY_MAX_MAPS])
{
    struct rng rng = rng_branch_text((struct rng){0}, participant->code);
    for (int i = 0; i < (int)study->maps.count; i++) {
        int other = study->order == ORDER_SHUFFLED ? rng_below(&rng, i + 1) : i;
        order[i] = other < i ? order[other] : i;
        order[other] =
            participant->row ? balance_map_at((int)study->maps.count, participant->row - 1, i) : i;
    }
}

const struct walk *participant_walk(const struct participant *participant, int map)
{
    for (size_t i = 0; i < participant->walks.count; i++)
        if (participant->walks.items[i].map == map)
            return &participant->walks.items[i];
    return NULL;
}

const struct walk *participant_last_walk(const struct participant *participant)
{
    size_t count = participant->walks.count;
    return count ? &participant->walks.items[count - 1] : NULL;
}

const struct walk *participant_pending(const struct participant *participant,
                                       const struct study *study)
{
    const struct walk *walk = participant_last_walk(participant);
    if (!walk)
        return NULL;
    bool answered = walk->answers.count == study->questions[AFTER_EACH_MAP].count;
    return walk->state == WALK_OPEN || !answered ? walk : NULL;
}

const answer_list *participant_answers(const struct participant *participant,
                                       enum occasion occasion)
{
    if (occasion == AFTER_EACH_MAP)
        return &participant_last_walk(participant)->answers;
    return occasion == BEFORE_ALL_MAPS ? &participant->before : &participant->after;
}

bool participant_is_past_all_maps(const struct participant *participant, const struct study *study)
{
    return participant->walks.count == study->maps.count &&
           !participant_pending(participant, study);
}

enum occasion participant_due(const struct participant *participant, const struct study *study)
{
    const struct walk *walk = participant_pending(participant, study);
    if (participant->before.count < study->questions[BEFORE_ALL_MAPS].count)
        return BEFORE_ALL_MAPS;
    if (walk && walk->state != WALK_OPEN)
        return AFTER_EACH_MAP;
    bool left = participant->after.count < study->questions[AFTER_ALL_MAPS].count;
    return left && participant_is_past_all_maps(participant, study) ? AFTER_ALL_MAPS : OCCASIONS;
}

static const char *check_order(const struct participant *participant, const struct study *study,
                               const struct entry *entry)
{
    if (study->order != ORDER_BALANCED || entry->row < 1 ||
        entry->row > balance_rows((int)study->maps.count))
        return "the study has no such order";
    return participant->row ? "the order has already been given" : NULL;
}

static const char *check_walk(const struct participant *participant, const struct study *study,
                              const struct entry *entry)
{
    if (participant_pending(participant, study))
        return "a walk begins before the last map is done";
    if (participant_due(participant, study) == BEFORE_ALL_MAPS)
        return "a walk begins before the opening questions are answered";
    if (entry->map < 1 || entry->map > (int64_t)study->maps.count)
        return "the study has no such map";
    if (participant_walk(participant, (int)entry->map - 1))
        return "this map was already walked";
    return entry->floor < 1 ? "the map has no floor tiles" : NULL;
}

/* The questions of an occasion are answered in order, and may be answered again. */
static const char *check_answer(const struct participant *participant, const struct study *study,
                                const struct entry *entry)
{
    const struct walk *walk = participant_last_walk(participant);
    enum occasion occasion = (enum occasion)(entry->kind - ENTRY_ANSWER);
    const question_list *questions = &study->questions[occasion];
    if (occasion == AFTER_EACH_MAP && (!walk || walk->state == WALK_OPEN))
        return "an answer comes before the end of a walk";
    if (occasion == BEFORE_ALL_MAPS && walk)
        return "an opening question is answered after a walk has begun";
    if (occasion == AFTER_ALL_MAPS && !participant_is_past_all_maps(participant, study))
        return "a closing question is answered before the last map is done";
    if (entry->question < 1 || entry->question > (int64_t)questions->count)
        return "the study has no such question";
    if (entry->question > (int64_t)participant_answers(participant, occasion)->count + 1)
        return "an earlier question has not been answered";
    if (!question_accepts(&questions->items[entry->question - 1], entry->answer))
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
    const struct walk *walk = participant_pending(participant, study);
    if (entry->kind == ENTRY_WALK)
        return check_walk(participant, study, entry);
    if (entry->kind == ENTRY_ORDER)
        return check_order(participant, study, entry);
    if (entry_is_answer(entry))
        return check_answer(participant, study, entry);
    if (!walk || walk->state != WALK_OPEN)
        return "no walk is going on";
    if (entry->time < walk->time)
        return "the time is earlier than that of the entry before";
    if (entry->direction >= DIRECTIONS)
        return "there is no such direction";
    if (entry->found > walk->floor - walk->visited)
        return "more tiles are visited than the map has";
    return is_step(entry) && walk->steps.count == STUDY_MAX_STEPS ? "the walk is too long" : NULL;
}

void participant_apply(struct participant *participant, const struct entry *entry)
{
    if (entry->kind == ENTRY_WALK) {
        LIST_ADD(participant->walks, (struct walk){.map = (int)entry->map - 1,
                                                   .began = entry->began,
                                                   .shortest = entry->shortest,
                                                   .floor = entry->floor,
                                                   .visited = 1});
        return;
    }
    if (entry->kind == ENTRY_ORDER) {
        participant->row = (int)entry->row;
        return;
    }
    if (entry_is_answer(entry)) {
        answer_list *answers = (answer_list *)participant_answers(
            participant, (enum occasion)(entry->kind - ENTRY_ANSWER));
        size_t index = (size_t)entry->question - 1;
        if (index == answers->count)
            LIST_ADD(*answers, NULL);
        free(answers->items[index]);
        answers->items[index] = alloc_text(entry->answer);
        return;
    }
    struct walk *walk = &participant->walks.items[participant->walks.count - 1];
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
