/* Reads hexcave's own json export, except what can be measured again, such as the route. */
#ifndef HEXCAVE_IMPORT_OWN_JSON_H
#define HEXCAVE_IMPORT_OWN_JSON_H

#include "import/json_document.h"
#include "import/raw_map.h"

bool own_json_read(const struct json_document *document, struct raw_map *raw, struct error *error);

#endif
