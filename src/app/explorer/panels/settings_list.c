/* Decides which rows the settings form has, by its folds or by its filter. */
#include "explorer/panels/form.h"

enum { SHORTEST_FOR_HELP = 4 }; /* a shorter filter would match some word of nearly every help */
enum { MOST_SEARCHED = 100 };   /* entries of a tree whose every field a filter looks at */
enum { MOST_FOUND = 50 };       /* entries of a longer tree that are listed for their names */

int row_match(struct row row, const char *filter)
{
    if (row.kind != ROW_VALUE && row.kind != ROW_ADD)
        return 0;
    struct phrase key = row_key(row);
    struct phrase label = row.kind == ROW_ADD ? phrase_of("add %s", addition_for(row.setting)->what)
                                              : phrase_of("%s", row_label(row));
    SCOPED_MEMORY char *name = row.entry ? row_entry_name(row) : alloc_text("");
    const char *help = strlen(filter) >= SHORTEST_FOR_HELP ? row.setting->help : "";
    SCOPED_MEMORY char *words = alloc_format("%s %s %s %s %s", form_sections[row.section].name,
                                             name, label.text, key.text, help);
    int by_label = match_score(filter, label.text), by_key = match_score(filter, key.text);
    return match_score(filter, words) >= MATCH_GOOD ? MAX(MAX(by_label, by_key), 1) : 0;
}

/*
 * Some settings show only where they are set or asked for. Among them are the limits of `life`,
 * since the switches of its rule say the same.
 */
static bool is_hidden(const struct outline *outline, struct row row)
{
    const struct setting *setting = row.setting;
    const struct settings *settings = row_layer(row)->settings;
    if (*outline->filter)
        return !row_match(row, outline->filter);
    if (setting == outline->wanted)
        return false;
    if (setting->alternative && setting->alternative->type == VALUE_RULE)
        return true;
    if (setting == SETTING(stages.N.within) && (settings->stage_count > 1 || settings->layout))
        return false;
    bool rare = setting->legend || setting == SETTING(layout) || setting == SETTING(stream) ||
                setting_is_in(setting, stage_settings) ||
                (setting->type == VALUE_TEXT && row.stage != NO_STAGE && !row.list);
    return rare && !row_is_given(row);
}

static void add_row(struct outline *outline, struct row row)
{
    if (!is_hidden(outline, row))
        LIST_ADD(outline->rows, row);
}

/* Under a filter, a heading stays only if some row has come after it. */
static void end_heading(struct outline *outline, enum row_kind kind)
{
    row_list *rows = &outline->rows;
    if (*outline->filter && rows->count && LIST_LAST(*rows).kind == kind)
        rows->count--;
}

static void add_entry(struct outline *outline, struct row row)
{
    struct row open = outline->memory->unfolded;
    row.open = *outline->filter ||
               (open.list == row.list && open.entry == row.entry && open.stage == row.stage);
    LIST_ADD(outline->rows, row);
    if (!row.open)
        return;
    row.kind = ROW_VALUE;
    row.setting = &name_field;
    if (row_is_named_by_key(row))
        add_row(outline, row);
    for (row.setting = NULL; row_next_field(&row);)
        add_row(outline, row);
    end_heading(outline, ROW_ENTRY);
}

/*
 * A tree that has no entries yet, or may name a built-in one, has a row for its whole value too. A
 * library of drawings is searched only by their names, and only the first matches are listed.
 */
static void add_list(struct outline *outline, struct row whole)
{
    const struct setting *list = whole.setting;
    struct row row = whole;
    row.list = list;
    int count = row_count_entries(row), found = 0;
    if (list->type == VALUE_TREE && !count && (list->choices || !addition_for(list)))
        add_row(outline, whole);
    bool by_name = *outline->filter && row_is_in_tree(row) && count > MOST_SEARCHED;
    const struct node *entry = by_name ? row_tree(row)->first : NULL;
    row.kind = ROW_ENTRY;
    for (row.entry = 1; row.entry <= count && found < MOST_FOUND; row.entry++) {
        bool named = entry && match_score(outline->filter, entry->key) >= MATCH_GOOD;
        if (!entry || named)
            add_entry(outline, row);
        found += named;
        entry = entry ? entry->next : NULL;
    }
    row.kind = ROW_ADD;
    row.entry = 0;
    if (addition_for(list))
        add_row(outline, row);
}

static void add_setting(struct outline *outline, struct row row, const struct setting *setting)
{
    row.setting = setting;
    if (setting_is_list(setting)) {
        add_list(outline, row);
        return;
    }
    const struct addition *addition = addition_for(setting);
    if (addition && !(*outline->filter && addition->starters) && setting != outline->wanted &&
        !row_is_given(row))
        row.kind = ROW_ADD;
    if (is_hidden(outline, row))
        return;
    LIST_ADD(outline->rows, row);
    row.kind = ROW_CASES;
    if (setting->truth_table)
        LIST_ADD(outline->rows, row);
    row.kind = ROW_SWITCHES;
    for (; setting_has_switches(setting) && row_switches(row).count; row.line++)
        LIST_ADD(outline->rows, row);
}

static void add_stages(struct outline *outline)
{
    struct row row = row_for(&outline->memory->tuning, algorithm_setting);
    const struct settings *settings = row_layer(row)->settings;
    row.stage = NO_STAGE;
    add_row(outline, row);
    for (row.stage = 0; row.stage < settings->stage_count; row.stage++) {
        if (settings->stage_count > 1)
            LIST_ADD(outline->rows,
                     (struct row){row.tuning, ROW_STAGE, algorithm_setting, .stage = row.stage});
        SETTINGS_OF(settings->stages[row.stage].algorithm->settings, setting)
            add_setting(outline, row, setting);
        SETTINGS_OF(stage_settings, setting)
            add_setting(outline, row, setting);
        end_heading(outline, ROW_STAGE);
    }
}

static void list_all(struct outline *outline)
{
    struct form_memory *memory = outline->memory;
    SCOPED_MEMORY row_list all = {0};
    SETTINGS_EACH(setting)
        if (!setting->list && setting->type != VALUE_BLOCK)
            LIST_ADD(all, (struct row){&memory->tuning, ROW_VALUE, setting, NO_STAGE,
                                       .section = section_of(setting)});
    LIST_ADD(all, row_for(&memory->tuning, &range_field));
    LIST_ADD(all, row_for(&memory->tuning, &include_field));
    outline->rows.count = 0;
    add_stages(outline);
    unsigned open = *outline->filter ? ~0U : (memory->opened | outline->fitted) & ~memory->closed;
    for (int section = SECTION_STAGES + 1; section < form_section_count; section++) {
        struct row heading = {&memory->tuning, ROW_SECTION, .stage = NO_STAGE, .section = section,
                              .open = open >> section & 1};
        int count = 0;
        LIST_EACH(all, row) {
            if (row->section == section && count++ == 0)
                LIST_ADD(outline->rows, heading);
            if (row->section == section && heading.open)
                add_setting(outline, *row, row->setting);
        }
        end_heading(outline, ROW_SECTION);
    }
}

/* Returns how much two rows are alike. A row that has gone gives way to the one most like it. */
static int likeness(struct row a, struct row b)
{
    if (a.section != b.section || (!b.setting && b.kind != ROW_SECTION))
        return 0;
    return 1 + 2 * (a.stage == b.stage) + 4 * (a.list && a.list == b.list) +
           8 * (a.entry && a.entry == b.entry && a.list == b.list) +
           (a.setting == b.setting ? 16 + (a.kind == b.kind) + (a.line == b.line) : 0);
}

int outline_list(struct outline *outline, struct row wanted)
{
    list_all(outline);
    const struct row *best = outline->rows.items;
    LIST_EACH(outline->rows, row)
        if (likeness(*row, wanted) > likeness(*best, wanted))
            best = row;
    return (int)(best - outline->rows.items);
}

/* The sections that the preset makes use of are opened first. */
void outline_fit(struct outline *outline, struct row chosen, int room)
{
    unsigned used = 0;
    SETTINGS_EACH(setting)
        if (!setting->list && !setting->whole_world && setting->type != VALUE_TEXT &&
            setting->type != VALUE_SEED && row_is_given(row_for(chosen.tuning, setting)))
            used |= 1U << section_of(setting);
    outline->fitted = chosen.kind == ROW_SECTION ? 0 : 1U << chosen.section;
    for (int turn = 0; turn < 2 * form_section_count; turn++) {
        unsigned before = outline->fitted;
        unsigned section = 1U << turn % form_section_count;
        if (before & section || (turn < form_section_count && !(used & section)))
            continue;
        outline->fitted |= section;
        list_all(outline);
        if ((int)outline->rows.count > room)
            outline->fitted = before;
    }
}
