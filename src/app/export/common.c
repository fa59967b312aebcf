/* What the writers of Tiled maps, vector maps and models share. */
#include "export/inside.h"

marker_list markers_list(const struct layer *layer, const struct tile_map *map)
{
    static const enum object_type types[] = {
        [THING_ITEM] = OBJECT_THING, [THING_KEY] = OBJECT_KEY, [THING_LOCK] = OBJECT_LOCK};
    marker_list markers = {0};
    enum object_type goal = layer_has_treasure(layer) ? OBJECT_TREASURE : OBJECT_EXIT;
    if (tile_exists(map->start))
        LIST_ADD(markers, (struct marker){OBJECT_START, "start", .at = map->start});
    if (tile_exists(map->exit))
        LIST_ADD(markers, (struct marker){goal, object_type_names[goal], .at = map->exit});
    SCOPED_MEMORY const char **vaults = output_vaults_of_things(map);
    LIST_EACH(map->things, thing)
        LIST_ADD(markers, (struct marker){types[thing->type], thing->name, thing->at, thing,
                                          .within = vaults[thing - map->things.items]});
    LIST_EACH(map->vaults, vault)
        LIST_ADD(markers, (struct marker){OBJECT_VAULT, vault->name, vault->at, .vault = vault});
    return markers;
}

void xml_write_text(const char *text, FILE *stream)
{
    while (*text) {
        const char *first = text;
        uint32_t character = text_decode(&text);
        if (*first == '&' || *first == '<' || *first == '>')
            fputs(*first == '&' ? "&amp;" : *first == '<' ? "&lt;" : "&gt;", stream);
        else if (strchr("\"\t\n\r", *first))
            fprintf(stream, "&#%u;", character);
        else if (text_is_printable(character))
            fwrite(first, 1, (size_t)(text - first), stream);
        else
            fputc('?', stream);
    }
}
