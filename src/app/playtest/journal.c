#include "playtest/study.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/file.h>
#include <unistd.h>

#include "system/file.h"

#define ENDING ".log"
#define FORMAT_NAME "hexcave-results/"
#define FORMAT_LINE FORMAT_NAME "2"

/* Format 1 differs only in that it never answers a question twice, so it is read as format 2. */
#define OLD_FORMAT_LINE FORMAT_NAME "1"
_Static_assert(sizeof FORMAT_LINE == sizeof OLD_FORMAT_LINE, "one is written over the other");

/* The most bytes in a file. The longest study fits, with every walk as long as it can be. */
enum { JOURNAL_LIMIT = 256 << 20 };

/* The limit on numbers in a file is far beyond real values, yet safe to add up or use as a date. */
#define LARGEST_NUMBER UINT64_C(99999999999)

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

/* Returns how many rows a balanced order has. An odd number of maps needs each backwards too. */
static int balanced_rows(const struct study *study)
{
    return (int)study->maps.count * (study->maps.count % 2 ? 2 : 1);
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
    const struct question *question =
        study->questions.items + study->first[occasion] + entry->question - 1;
    if (question->option_count && !question_find_option(question, entry->answer))
        return "the question does not offer this answer";
    return NULL;
}

static bool is_step(const struct entry *entry)
{
    return entry->kind == ENTRY_MOVE || entry->kind == ENTRY_BUMP || entry->kind == ENTRY_EXIT;
}

/* Returns why the entry cannot come next, or NULL if it can. */
static const char *check_entry(const struct participant *participant, const struct study *study,
                               const struct entry *entry)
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

/* Applies an entry that check_entry() has accepted. */
static void apply_entry(struct participant *participant, const struct entry *entry)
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

/* An entry's line is a word and then its numbers, each after a space. An answer's text is last. */
static const struct {
    const char *word;
    int numbers;
    bool synced; /* the entry is flushed to the disk before it is acknowledged */
} grammars[ENTRY_KINDS] = {
    [ENTRY_WALK] = {"walk", 4, true},
    [ENTRY_MOVE] = {"move", 3, false},
    [ENTRY_BUMP] = {"bump", 2, false},
    [ENTRY_EXIT] = {"exit", 3, true},
    [ENTRY_GIVE_UP] = {"give-up", 1, true},
    [ENTRY_RESUME] = {"resume", 1, false},
    [ENTRY_CRAMPED] = {"cramped", 1, false},
    [ENTRY_ORDER] = {"order", 1, true},
    [ENTRY_ANSWER + AFTER_EACH_MAP] = {"answer", 1, true},
    [ENTRY_ANSWER + BEFORE_ALL_MAPS] = {"before", 1, true},
    [ENTRY_ANSWER + AFTER_ALL_MAPS] = {"after", 1, true},
};

/* Applies the entry on a line, or returns what is wrong with it. */
static const char *take_line(struct participant *participant, const struct study *study, char *line)
{
    const char *word = strsep(&line, " ");
    struct entry entry = {0};
    while (entry.kind < ENTRY_KINDS && strcmp(grammars[entry.kind].word, word) != 0)
        entry.kind++;
    if (entry.kind == ENTRY_KINDS)
        return "the line does not begin with a known kind of entry";
    for (int i = 0; i < grammars[entry.kind].numbers; i++) {
        uint64_t number;
        if (!line || !text_to_unsigned(strsep(&line, " "), &number) || number > LARGEST_NUMBER)
            return "a number is missing or malformed";
        entry.numbers[i] = (int64_t)number;
    }
    if (line && entry.kind < ENTRY_ANSWER)
        return "there is more on the line than its entry takes";
    entry.answer = line ? line : "";
    const char *mistake = check_entry(participant, study, &entry);
    if (!mistake)
        apply_entry(participant, &entry);
    return mistake;
}

static const char *check_format(const char *line)
{
    if (strcmp(line, FORMAT_LINE) == 0 || strcmp(line, OLD_FORMAT_LINE) == 0)
        return NULL;
    if (strncmp(line, FORMAT_NAME, strlen(FORMAT_NAME)) == 0)
        return "these results are in a newer format than this hexcave reads";
    return "a participant's file begins with " FORMAT_LINE;
}

bool journal_parse(struct participant *participant, const struct study *study, const char *name,
                   char *bytes, size_t size, struct error *error)
{
    struct location location = {name, 1, 1};
    const char *limit = bytes + size;
    for (char *line = bytes, *end; (end = memchr(line, '\n', (size_t)(limit - line)));
         line = end + 1, location.line++) {
        if (memchr(line, '\0', (size_t)(end - line)))
            return error_add(error, location, "the line is damaged: it holds a zero byte");
        *(end > line && end[-1] == '\r' ? end - 1 : end) = '\0';
        const char *mistake =
            location.line == 1 ? check_format(line) : take_line(participant, study, line);
        if (mistake)
            return error_add(error, location, "%s", mistake);
    }
    return true;
}

/* Applies a file's entries, and sets *whole to the size of its complete lines. */
static bool read_file(struct participant *participant, const struct study *study, const char *path,
                      size_t *whole, struct error *error)
{
    SCOPED_MEMORY char *bytes = NULL;
    if (!file_read(path, JOURNAL_LIMIT, &bytes, whole, error))
        return false;
    while (*whole && bytes[*whole - 1] != '\n')
        --*whole;
    return journal_parse(participant, study, path, bytes, *whole, error);
}

static bool is_journal(const char *name)
{
    char stem[CODE_SIZE] = "", code[CODE_SIZE];
    text_append(stem, sizeof stem, "%s", name);
    return participant_parse_code(stem, code) && strcmp(name + strlen(stem), ENDING) == 0;
}

participant_list participants_read(const struct study *study, const char *folder,
                                   struct error *error)
{
    if (access(folder, R_OK) != 0)
        error_add_errno(error, folder, "list");
    SCOPED(folder_free) struct folder journals = folder_list(folder, is_journal);
    participant_list people = {0};
    LIST_EACH(journals.files, file) {
        struct participant person = {0};
        text_append(person.code, CODE_SIZE, "%s", file_base_name(file->path));
        read_file(&person, study, file->path, &(size_t){0}, error);
        LIST_ADD(people, person);
    }
    return people;
}

void participants_free(participant_list *people)
{
    LIST_EACH(*people, person)
        participant_free(person);
    free(people->items);
}

/* Adds a line, after removing anything that an earlier failure left after the last whole one. */
static bool append(struct journal *journal, const char *line, bool synced, struct error *error)
{
    int descriptor = journal->descriptor;
    size_t length = strlen(line), done = 0;
    if ((size_t)journal->size + length > JOURNAL_LIMIT)
        return error_add(error, LOCATION_NAMED(journal->path), "the file is at its limit of %d MiB",
                         JOURNAL_LIMIT >> 20);
    bool ok = ftruncate(descriptor, journal->size) == 0;
    while (ok && done < length) {
        ssize_t written =
            pwrite(descriptor, line + done, length - done, journal->size + (off_t)done);
        ok = written > 0 || errno == EINTR;
        done += (size_t)MAX(written, 0);
    }
    if (ok && (!synced || fsync(descriptor) == 0)) {
        journal->size += (off_t)length;
        return true;
    }
    error_add_errno(error, journal->path, "write");
    if (ftruncate(descriptor, journal->size) != 0)
        error_add_errno(error, journal->path, "remove the unfinished line");
    return false;
}

/* Reads a file that is open and locked, and makes it ready for more entries. */
static bool prepare(struct journal *journal, struct error *error)
{
    size_t whole;
    if (!read_file(&journal->participant, journal->study, journal->path, &whole, error))
        return false;
    journal->size = (off_t)whole;
    if (!whole && !append(journal, FORMAT_LINE "\n", true, error))
        return false;
    /* A file in format 1 becomes format 2, as it may now get a second answer to a question. */
    if (whole && pwrite(journal->descriptor, FORMAT_LINE, strlen(FORMAT_LINE), 0) < 0)
        return error_add_errno(error, journal->path, "write");
    file_sync_folder(journal->path);
    return true;
}

enum journal_opening journal_open(struct journal *journal, const struct study *study,
                                  const char *folder, const char *code, bool is_new,
                                  struct error *error)
{
    char *path = alloc_format("%s/%s" ENDING, folder, code);
    int descriptor = open(path, O_WRONLY | O_CLOEXEC | (is_new ? O_CREAT | O_EXCL : 0), 0666);
    enum journal_opening opening = JOURNAL_FAILED;
    *journal = (struct journal){study, .path = path, .descriptor = descriptor};
    memcpy(journal->participant.code, code, CODE_SIZE);
    if (descriptor >= 0 && flock(descriptor, LOCK_EX | LOCK_NB) == 0)
        opening = prepare(journal, error) ? JOURNAL_OPENED : JOURNAL_FAILED;
    else if (errno == EWOULDBLOCK)
        opening = JOURNAL_IN_USE;
    else if (errno == ENOENT && !is_new)
        opening = JOURNAL_UNKNOWN;
    else
        error_add_errno(error, path, "write");
    if (opening != JOURNAL_OPENED)
        journal_close(journal);
    return opening;
}

bool journal_add(struct journal *journal, const struct entry *entry, struct error *error)
{
    const char *mistake = check_entry(&journal->participant, journal->study, entry);
    if (mistake)
        return error_add(error, LOCATION_NAMED(journal->path), "%s", mistake);
    char numbers[128] = "";
    for (int i = 0; i < grammars[entry->kind].numbers; i++)
        text_append(numbers, sizeof numbers, " %" PRId64, entry->numbers[i]);
    const char *answer = entry->answer ? entry->answer : "";
    SCOPED_MEMORY char *line =
        alloc_format("%s%s%s%s\n", grammars[entry->kind].word, numbers, *answer ? " " : "", answer);
    if (!append(journal, line, grammars[entry->kind].synced, error))
        return false;
    apply_entry(&journal->participant, entry);
    return true;
}

/*
 * The folder is locked so that people who arrive together get different rows. Neither a lock that
 * the file system refuses nor someone else's damaged file keeps a person from taking part.
 */
bool journal_assign_row(struct journal *journal, const char *folder, struct error *error)
{
    int lock = folder_lock(folder), takers[1 + 2 * STUDY_MAX_MAPS] = {0}, rarest = 1;
    SCOPED(participants_free)
    participant_list people = participants_read(journal->study, folder, &(struct error){0});
    LIST_EACH(people, person)
        takers[person->row]++;
    for (int row = 2; row <= balanced_rows(journal->study); row++)
        rarest = takers[row] < takers[rarest] ? row : rarest;
    bool ok = journal_add(journal, &(struct entry){ENTRY_ORDER, .row = rarest}, error);
    folder_unlock(lock);
    return ok;
}

void journal_close(struct journal *journal)
{
    if (journal->path && journal->descriptor >= 0)
        close(journal->descriptor);
    participant_free(&journal->participant);
    free(journal->path);
    *journal = (struct journal){0};
}
