/*
 * Each setting has a definition under its key, to which the preset, its layers, its sections and
 * its entries refer. The schema's own text is written here with single quotes, for legibility.
 */
#include "cli/schema.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "config/value.h"
#include "formats/json_text.h"
#include "world/settings.h"

#define CLOSED "'type': ['object', 'null'], 'additionalProperties': false"
#define NUMBERED "^[0-9]+([.][.][0-9]+)?"

static void put(struct sink *sink, const char *format, ...) PRINTF_LIKE(2, 3);
static void put(struct sink *sink, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    char *text = alloc_vformat(format, args);
    va_end(args);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    sink_put(sink, text);
    free(text);
}

/* Writes a member that refers to a setting. `comma` is "" until there has been one. */
static void put_reference(struct sink *sink, const char **comma, const char *name,
                          const struct setting *setting)
{
    put(sink, "%s'%s': {'$ref': '#/definitions/%s'}", *comma, name, setting->key);
    *comma = ", ";
}

static void put_choices(struct sink *sink, const char *const *choices)
{
    put(sink, "'enum': [");
    for (int i = 0; choices[i]; i++)
        put(sink, "'%s', %s", choices[i], strcmp(choices[i], "centre") == 0 ? "'center', " : "");
    put(sink, "null]");
}

/* A share, a range and a number in quotes are strings, of which only the form is checked. */
static void put_number(struct sink *sink, const struct setting *setting, bool by_depth)
{
    bool whole = setting->type == VALUE_COUNT || setting->type == VALUE_RANGE;
    double unit = whole ? 1 : setting->type == VALUE_SHARE ? SHARE_WHOLE / 100.0 : DECIMAL_ONE;
    put(sink,
        "'type': ['%s', 'string', %s'null'], 'minimum': %.10g, 'maximum': %.10g, "
        "'pattern': '^([+.0-9][-+.%% 0-9a-fA-FoOxX]*%s)?$'",
        whole ? "integer" : "number", by_depth ? "'object', " : "", setting->min / unit,
        setting->max / unit, setting->automatic ? "|auto" : "");
    if (by_depth)
        put(sink,
            ", 'required': ['from', 'to'], 'additionalProperties': false, 'properties': {'from': "
            "{'$ref': '#/definitions/%s'}, 'to': {'$ref': '#/definitions/%s'}, 'layers': {}}",
            setting->key, setting->key);
}

static void put_value(struct sink *sink, const struct setting *setting, bool in_tree);

/* The fields of a tree's entries are in no table of the world's, so they are written in place. */
static void put_fields(struct sink *sink, const struct setting *fields)
{
    put(sink, "{'additionalProperties': false, 'patternProperties': {'^color$|[.]': {}}, "
              "'properties': {");
    SETTINGS_OF(fields, field) {
        put(sink, "%s'%s': ", field == fields ? "" : ", ", setting_name(field));
        put_value(sink, field, true);
    }
    put(sink, "}}");
}

/* Writes the mapping of an entry of a list. For a stage, `choice` is its algorithm. */
static void put_entry(struct sink *sink, const struct setting *list, int choice)
{
    const char *comma = "";
    if (list == algorithm_setting && choice == ALGORITHM_RANDOM) {
        put(sink, "{'type': ['object', 'null']}");
        return;
    }
    put(sink, "{" CLOSED ", 'patternProperties': {'[.]': {}}, 'properties': {");
    SETTINGS_EACH(setting) {
        int owner = algorithm_of_setting(setting);
        if (setting->list == list && (owner < 0 || owner == choice))
            put_reference(sink, &comma, setting_name(setting), setting);
    }
    put(sink, "}}");
}

/* A list may be just its one entry, or have the numbers of the entries that it changes as keys. */
static void put_list(struct sink *sink, const struct setting *list)
{
    put(sink,
        "'anyOf': [{'type': 'array', 'maxItems': %d, 'items': {'$ref': '#/definitions/%s.N'}}, "
        "{'$ref': '#/definitions/%s.N'}, {'type': 'object', 'additionalProperties': false, "
        "'patternProperties': {'^[0-9]+$': {'$ref': '#/definitions/%s.N'}, '^[0-9]+[.]': {}}}]",
        list->max, list->entry_key, list->entry_key, list->entry_key);
}

static void put_stage(struct sink *sink)
{
    put(sink, "{'anyOf': [{");
    put_choices(sink, algorithm_names);
    put(sink, "}, {'type': 'string', 'pattern': ','}, {" CLOSED ", 'properties': {");
    for (int choice = 0; algorithm_names[choice]; choice++) {
        put(sink, "%s'%s': ", choice ? ", " : "", algorithm_names[choice]);
        put_entry(sink, algorithm_setting, choice);
    }
    put(sink, "}}]}");
}

static void put_type(struct sink *sink, const struct setting *setting, bool in_tree)
{
    if (setting == SETTING(layers)) {
        put_number(sink, setting, false);
        put(sink, "}, {'type': ['array', 'object'], 'items': {'$ref': '#/definitions/layers.N'}, "
                  "'additionalProperties': false, 'patternProperties': {'" NUMBERED "$': "
                  "{'$ref': '#/definitions/layers.N'}, '" NUMBERED "[.][a-z]': {}}");
    } else if (setting->entry_key) {
        put_list(sink, setting);
    } else if (setting_holds_number(setting)) {
        put_number(sink, setting, !in_tree && setting_can_vary(setting));
    } else if (setting->type == VALUE_CHOICE) {
        put_choices(sink, setting->choices);
    } else if (setting->type == VALUE_FLAG) {
        put(sink, "'enum': [true, false, 'yes', 'no', 'on', 'off', null]");
    } else if (setting->type == VALUE_PLACEMENT) {
        put_choices(sink, setting->choices);
        put(sink,
            "}, {'type': ['array', 'string'], 'minItems': 2, 'maxItems': 2, 'pattern': '[0-9]'");
    } else if (setting->fields) {
        put(sink,
            "'items': {'$ref': '#/definitions/%s.N'}, 'additionalProperties': "
            "{'$ref': '#/definitions/%s.N'}",
            setting->key, setting->key);
    } else if (setting->type != VALUE_TREE) {
        bool may_list = setting->type == VALUE_TEXT_LIST || setting->type == VALUE_LAYOUT ||
                        setting->type == VALUE_LAYERS;
        put(sink, "'type': ['string', 'number', 'boolean', %s'null']", may_list ? "'array', " : "");
    }
}

/* The help names the default too. put_type() writes the inside of one alternative, or of two. */
static void put_value(struct sink *sink, const struct setting *setting, bool in_tree)
{
    char allowed[VALUE_ALLOWED_SIZE];
    value_allowed(setting, allowed);
    char *usual = in_tree || setting->type == VALUE_ENTRIES
                      ? alloc_text("")
                      : value_format(setting, setting->default_value);
    char *help = alloc_format("%s. Takes %s%s%s.", setting->help, allowed,
                              *usual ? "; by default " : "", usual);
    put(sink, "{'description': ");
    json_write_string(help, sink);
    put(sink, ", 'anyOf': [{");
    put_type(sink, setting, in_tree);
    put(sink, "}]}");
    free(help);
    free(usual);
}

static bool stands_in(const struct setting *setting, bool layer)
{
    return !strstr(setting->key, ".N.") &&
           (layer ? !setting->whole_world : setting->type != VALUE_BLOCK);
}

static bool same_section(const struct setting *a, const struct setting *b)
{
    return a && strncmp(a->key, b->key, setting_section_length(b->key) + 1) == 0;
}

static void put_section(struct sink *sink, const struct setting *first)
{
    const char *comma = "";
    put(sink, ",\n    '%.*s': {" CLOSED ", 'patternProperties': {'[.]': {}}, 'properties': {",
        (int)setting_section_length(first->key), first->key);
    SETTINGS_EACH(setting)
        if (same_section(setting, first))
            put_reference(sink, &comma, setting_name(setting), setting);
    put(sink, "}}");
}

/* Writes the members that describe the keys of a whole preset, or of a layer. */
static void put_keys(struct sink *sink, bool layer)
{
    const char *comma = "";
    const struct setting *previous = NULL;
    put(sink, CLOSED ",\n  'patternProperties': {'^(%sstages$", layer ? "" : "x-|layers[.][0-9]|");
    SETTINGS_EACH(setting) {
        if (stands_in(setting, layer) && (setting->entry_key || setting->type == VALUE_TREE))
            put(sink, "|%s[.]%s", setting->entry_key ? setting->entry_key : setting->key,
                setting->entry_key ? "[0-9]" : "");
    }
    put(sink, ")': {}},\n  'properties': {\n    ");
    SETTINGS_EACH(setting) {
        if (!stands_in(setting, layer))
            continue;
        put_reference(sink, &comma, setting->key, setting);
        comma = ",\n    ";
        if (setting_section_length(setting->key) && !same_section(previous, setting))
            put_section(sink, setting);
        previous = setting;
    }
    if (!layer)
        put(sink, ",\n    'include': {'description': 'Presets to begin from: paths from this file, "
                  "or built-in names.', 'type': ['string', 'array', 'null']}");
    put(sink, "\n  }");
}

char *schema_make(void)
{
    struct sink text = {0}, *sink = &text;
    put(sink, "{\n  '$schema': 'http://json-schema.org/draft-07/schema#',\n"
              "  'title': 'A hexcave preset',\n  ");
    put_keys(sink, false);
    put(sink, ",\n  'definitions': {\n  'layers.N': {");
    put_keys(sink, true);
    put(sink, "}");
    SETTINGS_EACH(setting) {
        put(sink, ",\n  '%s': ", setting->key);
        put_value(sink, setting, false);
        if (setting->entry_key || setting->fields)
            put(sink, ",\n  '%s.N': ", setting->entry_key ? setting->entry_key : setting->key);
        if (setting == algorithm_setting)
            put_stage(sink);
        else if (setting->entry_key)
            put_entry(sink, setting, -1);
        else if (setting->fields)
            put_fields(sink, setting->fields);
    }
    put(sink, "\n  }\n}\n");
    return sink_take_text(sink);
}
