#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <strings.h>

#include "base/sink.h"

enum { LONGEST_NAME = 63 };

uint32_t text_decode(const char **text)
{
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)(*text)++;
    if (bytes[0] < 0x80)
        return bytes[0];
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8)
        return TEXT_INVALID;

    int more = 1 + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    uint32_t character = bytes[0] & (0x3FU >> more);
    for (int i = 1; i <= more; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return TEXT_INVALID;
        character = character << 6 | (bytes[i] & 0x3FU);
    }
    bool surrogate = character >= 0xD800 && character <= 0xDFFF;
    if (character < smallest[more] || character > 0x10FFFF || surrogate)
        return TEXT_INVALID;
    *text += more;
    return character;
}

char *text_encode(char *bytes, uint32_t character)
{
    static const uint32_t lead[] = {0, 0xC0, 0xE0, 0xF0};
    int more = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    *bytes++ = (char)(lead[more] | character >> 6 * more);
    while (more--)
        *bytes++ = (char)(0x80 | (character >> 6 * more & 0x3F));
    return bytes;
}

#if defined _WIN32 || defined __wasi__

/* Only the library is built for these systems, and it takes only UTF-8. */
char *encoding_from_utf16(const char *bytes, size_t *size)
{
    (void)bytes, (void)size;
    return NULL;
}

#else

#include <iconv.h>

char *encoding_from_utf16(const char *bytes, size_t *size)
{
    if (*size < 2 || (memcmp(bytes, "\xFF\xFE", 2) != 0 && memcmp(bytes, "\xFE\xFF", 2) != 0))
        return NULL;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if (converter == (iconv_t)-1) /* NOLINT(performance-no-int-to-ptr) */
        return NULL;

    size_t unread = *size, room = *size / 2 * 3;
    char *text = alloc_array(room + 2, 1), *from = (char *)bytes, *end = text;
    iconv(converter, &from, &unread, &end, &room);
    iconv_close(converter);
    if (unread)
        *end++ = '\xFF';
    *end = '\0';
    *size = (size_t)(end - text);
    return text;
}

#endif

size_t encoding_mark_length(const char *bytes, size_t size)
{
    return size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

bool text_is_printable(uint32_t character)
{
    return character >= ' ' && (character < 0x7F || character > 0x9F) &&
           (character < TEXT_INVALID || character > 0xFFFF);
}

void text_make_printable(char *text)
{
    for (const char *next = text; *next;) {
        const char *first = next;
        if (!text_is_printable(text_decode(&next)))
            *text++ = '?';
        else
            while (first < next)
                *text++ = *first++;
    }
    *text = '\0';
}

void text_append(char *buffer, size_t size, const char *format, ...)
{
    size_t used = strlen(buffer);
    va_list args;
    va_start(args, format);
    vsnprintf(buffer + used, size - used, format, args);
    va_end(args);
}

struct phrase phrase_of(const char *format, ...)
{
    struct phrase phrase;
    va_list args;
    va_start(args, format);
    vsnprintf(phrase.text, sizeof phrase.text, format, args);
    va_end(args);
    return phrase;
}

static int fold(char letter)
{
    if (letter >= 'A' && letter <= 'Z')
        return letter - 'A' + 'a';
    return letter == '-' ? '_' : letter;
}

bool text_same_name(const char *a, const char *b)
{
    while (*a && (*a == *b || fold(*a) == fold(*b))) {
        a++;
        b++;
    }
    return !*a && !*b;
}

bool text_starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

bool text_ends_with(const char *text, const char *ending)
{
    size_t length = strlen(text), tail = strlen(ending);
    return length >= tail && strcasecmp(text + length - tail, ending) == 0;
}

bool text_to_unsigned(const char *text, uint64_t *number)
{
    uint64_t sum = 0;
    do {
        if (!isdigit((unsigned char)*text) || __builtin_mul_overflow(sum, 10, &sum) ||
            __builtin_add_overflow(sum, (uint64_t)(*text - '0'), &sum))
            return false;
    } while (*++text);
    *number = sum;
    return true;
}

int text_find_name(const char *const *names, const char *name)
{
    for (int i = 0; names[i]; i++)
        if (text_same_name(names[i], name))
            return i;
    return -1;
}

/* Counts the insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`. */
static int edit_distance(const char *a, int a_length, const char *b, int b_length)
{
    int cost[LONGEST_NAME + 1][LONGEST_NAME + 1] = {{0}};
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            int best = cost[i - 1][j - 1] + (fold(a[i - 1]) != fold(b[j - 1]));
            best = MIN(best, 1 + MIN(cost[i - 1][j], cost[i][j - 1]));
            if (i > 1 && j > 1 && fold(a[i - 1]) == fold(b[j - 2]) &&
                fold(a[i - 2]) == fold(b[j - 1]))
                best = MIN(best, 1 + cost[i - 2][j - 2]);
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

const char *text_nearest_name(const char *const *names, const char *typed)
{
    int length = (int)strnlen(typed, LONGEST_NAME);
    int least = CLAMP(length / 3 + 2, 2, 4);
    const char *nearest = NULL;
    for (; *names; names++) {
        int distance = edit_distance(typed, length, *names, (int)strnlen(*names, LONGEST_NAME));
        if (distance < least && distance < length) {
            least = distance;
            nearest = *names;
        }
    }
    return nearest;
}

struct phrase text_names(const char *const *names)
{
    struct phrase list = {0};
    for (int i = 0; names[i]; i++)
        phrase_add(&list, "%s%s", !i ? "" : names[i + 1] ? ", " : " or ", names[i]);
    return list;
}

struct phrase text_advice(const char *const *names, const char *typed)
{
    const char *nearest = text_nearest_name(names, typed);
    return nearest ? phrase_of("did you mean %s?", nearest)
                   : phrase_of("choose %s", text_names(names).text);
}

char *text_shell_word(const char *word)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789%+,-./:=@_";
    if (*word && !word[strspn(word, plain)])
        return alloc_text(word);

    struct sink quoted = {0};
    sink_put_char(&quoted, '\'');
    for (; *word; word++)
        sink_format(&quoted, *word == '\'' ? "'\\'%c" : "%c", *word);
    sink_put_char(&quoted, '\'');
    return sink_take_text(&quoted);
}
