#include "files/source.h"

#include <ctype.h>

#include "formats/gzip.h"
#include "formats/map.h"
#include "formats/pattern.h"
#include "formats/text_map.h"

#define WHITE_SPACE " \t\r\n"
#define REXPAINT "a REXPaint picture; export it from REXPaint as text"

/* How the files begin that people are most likely to try by mistake. */
static const struct {
    const char *start, *description;
} signatures[] = {
    {"@RULE", "a Golly rule table"},
    {"\x89PNG", "a PNG picture"},
    {"GIF8", "a GIF picture"},
    {"\xFF\xD8\xFF", "a JPEG picture"},
    {"%PDF", "a PDF document"},
    {"{\\rtf", "a rich text document; save it as plain text"},
    {"PK\3\4", "a zip archive; unpack it first"},
    {"BZh9", "a bzip2 archive; unpack it first"},
    {"\3757zXZ", "an xz archive; unpack it first"},
    {"\177ELF", "a program"},
    {"#!/", "a script"},
    {"#include", "source code"},
    {"#ifndef", "source code"},
    {"#define", "source code"},
    {"#pragma", "source code"},
    {"glTF", "a 3D model"},
    {"\xFF\xFF\xFF\xFF", REXPAINT},
    {"<svg", "an SVG picture"},
    {"<?xml", "XML, but no Tiled map"},
    {"<!DOCTYPE", "a web page"},
    {"Name,Layer,", "a CSV export; a saved map, or a json, tmx, tmj or text export, would open"},
};

static const char *next_line(const char *text)
{
    text += strcspn(text, "\r\n");
    return text + strspn(text, WHITE_SPACE);
}

/* Returns the kind that a path's ending suggests, or SOURCE_FOREIGN. Patterns may be gzipped. */
static enum source_kind kind_by_ending(const char *path)
{
    static const char *const endings[][7] = {
        [SOURCE_PRESET] = {".yaml", ".yml"},
        [SOURCE_PATTERN] = {".rle", ".mc", ".lif", ".life", ".cells", ".mcl"},
        [SOURCE_TEXT_MAP] = {".txt"},
        [SOURCE_IMPORT] = {".json", ".tmj", ".tmx"},
    };
    SCOPED_MEMORY char *name = alloc_text(path);
    bool packed = text_ends_with(name, ".gz");
    if (packed)
        *strrchr(name, '.') = '\0';
    const char *ending = strrchr(name, '.');
    for (enum source_kind kind = 0; ending && kind <= SOURCE_IMPORT; kind++)
        if (text_find_name(endings[kind], ending) >= 0 && (!packed || kind == SOURCE_PATTERN))
            return kind;
    return SOURCE_FOREIGN;
}

bool kind_has_yaml_ending(const char *path)
{
    return kind_by_ending(path) == SOURCE_PRESET;
}

bool kind_has_source_ending(const char *path)
{
    return kind_by_ending(path) != SOURCE_FOREIGN;
}

enum source_kind kind_of_yaml(const struct node *root)
{
    if (node_find(root, "maps") || node_find(root, "questions"))
        return SOURCE_STUDY;
    return map_resembles(root) ? SOURCE_MAP : SOURCE_PRESET;
}

static enum source_kind kind_of_yaml_text(const char *text)
{
    if (text_starts_with(text, "format: " MAP_SIGNATURE "/")) /* as it was saved */
        return SOURCE_MAP;
    SCOPED(yaml_tree_free) struct yaml_tree tree = {0};
    bool parsed = yaml_tree_parse_start(&tree, text, strnlen(text, KIND_HEAD_BYTES));
    return parsed ? kind_of_yaml(tree.root) : SOURCE_PRESET;
}

/* Whether a line begins with a word and a colon, as `seed: 1` and `{"seed": 1` do. */
static bool starts_with_key(const char *line)
{
    line += strspn(line, "{\"'" WHITE_SPACE);
    size_t letters = 0;
    while (isalpha((unsigned char)line[letters]))
        letters++;
    line += strcspn(line, ":#" WHITE_SPACE);
    return letters >= 3 && line[strspn(line, " \t")] == ':';
}

/* Whether the first line that is no comment is a key, or something else that only YAML has. */
static bool is_yaml(const char *line)
{
    return starts_with_key(line) || text_starts_with(line, "%YAML") ||
           text_starts_with(line, "%TAG") ||
           (text_starts_with(line, "---") && (!line[3] || isspace((unsigned char)line[3])));
}

/* Whether every line begins like "#GAME", as a directive does, and none like a comment. */
static bool is_all_directives(const char *text)
{
    for (const char *line = text; *line; line = next_line(line))
        if (*line != '#' || !isalpha((unsigned char)line[1]) || starts_with_key(line + 1))
            return false;
    return *text;
}

/* Describes a file that cannot be opened, or returns NULL if there is no sign that it is one. */
static const char *describe_foreign(const char *path, const char *text)
{
    for (int i = 0; i < COUNT_OF(signatures); i++)
        if (text_starts_with(text, signatures[i].start))
            return signatures[i].description;
    if (text_ends_with(path, ".xp"))
        return REXPAINT;
    if (text_ends_with(path, ".lua") || text_ends_with(path, ".py"))
        return "a script";
    enum source_kind named = kind_by_ending(path);
    return !*text && (named == SOURCE_IMPORT || named == SOURCE_TEXT_MAP) ? "empty" : NULL;
}

/* A text export with things has `legend` lines among its rows, and no other key but `tiles`. */
static bool is_rows_and_legends(const char *text)
{
    bool legends = false;
    for (const char *line = text; *line; line = next_line(line)) {
        if (!starts_with_key(line))
            continue;
        if (line == text ||
            (!text_starts_with(line, TEXT_MAP_LEGEND " {") && !text_starts_with(line, "tiles: {")))
            return false;
        legends = true;
    }
    return legends;
}

static bool is_xml_map(const char *text)
{
    while (text && (text_starts_with(text, "<?") || text_starts_with(text, "<!")))
        text = strchr(text + 1, '<');
    return text && text_starts_with(text, "<map") && strspn(text + strlen("<map"), WHITE_SPACE);
}

/*
 * Whether JSON, which may be cut short, has an outermost key of the json export or of a Tiled map.
 * Tiled sorts its keys, so the beginning of a large map has "infinite" but not "orientation".
 */
static bool is_json_map(const char *text)
{
    if (*text != '{' && *text != '/')
        return false;
    for (int depth = 0; *(text += strcspn(text, "{}[]\"")); text += *text != '\0') {
        const char *key = text;
        depth += (*text == '{' || *text == '[') - (*text == '}' || *text == ']');
        while (*key == '"' && *++text && *text != '"')
            text += *text == '\\' && text[1];
        const char *next = text + (*text != '\0');
        next += strspn(next, WHITE_SPACE);
        if (depth != 1 || *next++ != ':')
            continue;
        next += strspn(next, WHITE_SPACE);
        if (text_starts_with(key, "\"infinite\"") || text_starts_with(key, "\"orientation\"") ||
            text_starts_with(key, "\"tilesets\"") ||
            (text_starts_with(key, "\"format\"") &&
             (text_starts_with(next, "\"hexcave/") || text_starts_with(next, "\"hexcave\\/"))))
            return true;
    }
    return false;
}

static enum source_kind kind_of_text(const char *path, const char *text, size_t size,
                                     const char **foreign)
{
    const char *first = text + strspn(text, WHITE_SPACE), *after_comments = first;
    while (*after_comments == '#')
        after_comments = next_line(after_comments);

    enum source_kind named = kind_by_ending(path);
    bool named_tiled = named == SOURCE_IMPORT && !text_ends_with(path, ".json");
    if (is_xml_map(first) || is_json_map(first) ||
        (named_tiled && (*first == '{' || *first == '<')))
        return SOURCE_IMPORT;
    if (text_ends_with(path, ".tsx") || text_ends_with(path, ".tsj")) {
        *foreign = "a Tiled tileset; `hexcave generate --tileset` dresses a map in it";
        return SOURCE_FOREIGN;
    }
    if (named != SOURCE_PRESET && is_rows_and_legends(first))
        return SOURCE_TEXT_MAP;
    if (is_yaml(after_comments))
        return kind_of_yaml_text(text);
    if ((*foreign = describe_foreign(path, first)))
        return SOURCE_FOREIGN;
    if (named == SOURCE_PATTERN || gzip_is_packed(text, size) || pattern_resembles(text, size))
        return SOURCE_PATTERN;
    if (text_sniff_is_map(text) ||
        (named == SOURCE_TEXT_MAP && *after_comments && *after_comments != '{'))
        return SOURCE_TEXT_MAP;
    if (named != SOURCE_PRESET && is_all_directives(first)) {
        *foreign = "another program's file, with a # word on every line";
        return SOURCE_FOREIGN;
    }
    return SOURCE_PRESET;
}

enum source_kind kind_of(const char *path, const char *bytes, size_t size, const char **foreign)
{
    SCOPED_MEMORY char *converted = encoding_from_utf16(bytes, &size);
    const char *text = converted ? converted : bytes, *ignored;
    size_t mark = encoding_mark_length(text, size);
    return kind_of_text(path, text + mark, size - mark, foreign ? foreign : &ignored);
}
