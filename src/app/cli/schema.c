/*
 * Each setting has a definition under its key, to which the preset, its layers, its sections and
 * its entries refer. The schema's own text is written here with single quotes, for legibility.
 */
#include "cli/command.h"
#include "formats/json_text.h"

#define CLOSED "'type': ['object', 'null'], 'additionalProperties': false"
#define NUMBERED "^[0-9]+([.][.][0-9]+)?"

PRINTF_LIKE(1, 2) static void put(const char *format, ...)
{
    SCOPED_MEMORY char *text = ALLOC_ARGUMENTS(format);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    fputs(text, stdout);
}

/* Writes a member that refers to a setting. `comma` is "" until there has been one. */
static void put_reference(const char **comma, const char *name, const struct setting *setting)
{
    put("%s'%s': {'$ref': '#/definitions/%s'}", *comma, name, setting->key);
    *comma = ", ";
}

static void put_choices(const char *const *choices)
{
    put("'enum': [");
    for (int i = 0; choices[i]; i++)
        put("'%s', %s", choices[i], strcmp(choices[i], "centre") == 0 ? "'center', " : "");
    put("null]");
}

/* A share, a range and a number in quotes are strings, of which only the form is checked. */
static void put_number(const struct setting *setting, bool by_depth)
{
    bool whole = setting->type == VALUE_COUNT || setting->type == VALUE_RANGE;
    double unit = whole ? 1 : setting->type == VALUE_SHARE ? SHARE_WHOLE / 100.0 : DECIMAL_ONE;
    put("'type': ['%s', 'string', %s'null'], 'minimum': %.10g, 'maximum': %.10g, "
        "'pattern': '^([+.0-9][-+.%% 0-9a-fA-FoOxX]*%s)?$'",
        whole ? "integer" : "number", by_depth ? "'object', " : "", setting->min / unit,
        setting->max / unit, setting->automatic ? "|auto" : "");
    if (by_depth)
        put(", 'required': ['from', 'to'], 'additionalProperties': false, 'properties': {'from': "
            "{'$ref': '#/definitions/%s'}, 'to': {'$ref': '#/definitions/%s'}, 'layers': {}}",
            setting->key, setting->key);
}

static void put_value(const struct setting *setting, bool in_tree);

/* The fields of a tree's entries are in no table of the world's, so they are written in place. */
static void put_fields(const struct setting *fields)
{
    put("{'additionalProperties': false, 'patternProperties': {'^color$|[.]': {}}, "
        "'properties': {");
    SETTINGS_OF(fields, field) {
        put("%s'%s': ", field == fields ? "" : ", ", setting_name(field));
        put_value(field, true);
    }
    put("}}");
}

/* Writes the mapping of an entry of a list. For a stage, `choice` is its algorithm. */
static void put_entry(const struct setting *list, int choice)
{
    const char *comma = "";
    if (list == algorithm_setting && choice == ALGORITHM_RANDOM) {
        put("{'type': ['object', 'null']}");
        return;
    }
    put("{" CLOSED ", 'patternProperties': {'[.]': {}}, 'properties': {");
    SETTINGS_EACH(setting) {
        int owner = algorithm_of_setting(setting);
        if (setting->list == list && (owner < 0 || owner == choice))
            put_reference(&comma, setting_name(setting), setting);
    }
    put("}}");
}

static void put_stage(void)
{
    put("{'anyOf': [{");
    put_choices(algorithm_names);
    put("}, {'type': 'string', 'pattern': ','}, {" CLOSED ", 'properties': {");
    for (int choice = 0; algorithm_names[choice]; choice++) {
        put("%s'%s': ", choice ? ", " : "", algorithm_names[choice]);
        put_entry(algorithm_setting, choice);
    }
    put("}}]}");
}

static void put_type(const struct setting *setting, bool in_tree)
{
    if (setting == SETTING(layers)) {
        put_number(setting, false);
        put("}, {'type': ['array', 'object'], 'items': {'$ref': '#/definitions/layers.N'}, "
            "'additionalProperties': false, 'patternProperties': {'" NUMBERED "$': "
            "{'$ref': '#/definitions/layers.N'}, '" NUMBERED "[.][a-z]': {}}");
    } else if (setting->entry_key) {
        /* A list may be just its one entry, or have the numbers of the entries that it changes as
         * keys. */
        put("'anyOf': [{'type': 'array', 'maxItems': %d, 'items': {'$ref': '#/definitions/%s.N'}}, "
            "{'$ref': '#/definitions/%s.N'}, {'type': 'object', 'additionalProperties': false, "
            "'patternProperties': {'^[0-9]+$': {'$ref': '#/definitions/%s.N'}, '^[0-9]+[.]': {}}}]",
            setting->max, setting->entry_key, setting->entry_key, setting->entry_key);
    } else if (setting_holds_number(setting)) {
        put_number(setting, !in_tree && setting_can_vary(setting));
    } else if (setting->type == VALUE_CHOICE) {
        put_choices(setting->choices);
    } else if (setting->type == VALUE_FLAG) {
        put("'enum': [true, false, 'yes', 'no', 'on', 'off', null]");
    } else if (setting->type == VALUE_PLACEMENT) {
        put_choices(setting->choices);
        put("}, {'type': ['array', 'string'], 'minItems': 2, 'maxItems': 2, 'pattern': '[0-9]'");
    } else if (setting->fields) {
        put("'items': {'$ref': '#/definitions/%s.N'}, 'additionalProperties': "
            "{'$ref': '#/definitions/%s.N'}",
            setting->key, setting->key);
    } else if (setting->type != VALUE_TREE) {
        bool may_list = setting->type == VALUE_TEXT_LIST || setting->type == VALUE_LAYOUT ||
                        setting->type == VALUE_LAYERS;
        put("'type': ['string', 'number', 'boolean', %s'null']", may_list ? "'array', " : "");
    }
}

/* The help names the default too. put_type() writes the inside of one alternative, or of two. */
static void put_value(const struct setting *setting, bool in_tree)
{
    struct phrase allowed = value_allowed(setting);
    SCOPED_MEMORY char *usual = in_tree || setting->type == VALUE_ENTRIES
                                    ? alloc_text("")
                                    : value_format(setting, setting->default_value);
    SCOPED_MEMORY char *help = alloc_format("%s. Takes %s%s%s.", setting->help, allowed.text,
                                            *usual ? "; by default " : "", usual);
    put("{'description': ");
    json_write_string(help, &(struct sink){.stream = stdout});
    put(", 'anyOf': [{");
    put_type(setting, in_tree);
    put("}]}");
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

static void put_section(const struct setting *first)
{
    const char *comma = "";
    put(",\n    '%.*s': {" CLOSED ", 'patternProperties': {'[.]': {}}, 'properties': {",
        (int)setting_section_length(first->key), first->key);
    SETTINGS_EACH(setting)
        if (same_section(setting, first))
            put_reference(&comma, setting_name(setting), setting);
    put("}}");
}

/* Writes the members that describe the keys of a whole preset, or of a layer. */
static void put_keys(bool layer)
{
    const char *comma = "";
    const struct setting *previous = NULL;
    put(CLOSED ",\n  'patternProperties': {'^(%sstages$", layer ? "" : "x-|layers[.][0-9]|");
    SETTINGS_EACH(setting) {
        if (stands_in(setting, layer) && (setting->entry_key || setting->type == VALUE_TREE))
            put("|%s[.]%s", setting->entry_key ? setting->entry_key : setting->key,
                setting->entry_key ? "[0-9]" : "");
    }
    put(")': {}},\n  'properties': {\n    ");
    SETTINGS_EACH(setting) {
        if (!stands_in(setting, layer))
            continue;
        put_reference(&comma, setting->key, setting);
        comma = ",\n    ";
        if (setting_section_length(setting->key) && !same_section(previous, setting))
            put_section(setting);
        previous = setting;
    }
    if (!layer)
        put(",\n    'include': {'description': 'Presets to begin from: paths from this file, "
            "or built-in names.', 'type': ['string', 'array', 'null']}");
    put("\n  }");
}

void schema_print(void)
{
    put("{\n  '$schema': 'http://json-schema.org/draft-07/schema#',\n"
        "  'title': 'A hexcave preset',\n  ");
    put_keys(false);
    put(",\n  'definitions': {\n  'layers.N': {");
    put_keys(true);
    put("}");
    SETTINGS_EACH(setting) {
        put(",\n  '%s': ", setting->key);
        put_value(setting, false);
        if (setting->entry_key || setting->fields)
            put(",\n  '%s.N': ", setting->entry_key ? setting->entry_key : setting->key);
        if (setting == algorithm_setting)
            put_stage();
        else if (setting->entry_key)
            put_entry(setting, -1);
        else if (setting->fields)
            put_fields(setting->fields);
    }
    put("\n  }\n}\n");
}
