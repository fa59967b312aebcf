#include "base/encoding.h"

#include <string.h>

#include "base/alloc.h"

#if defined _WIN32 || defined __wasi__

/* Only the library is built for these systems, and it takes only UTF-8. */
char *encoding_from_utf16(const char *bytes, size_t *size)
{
    (void)bytes;
    (void)size;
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
