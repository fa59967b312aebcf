/* Reads hexcave's own json export. What is measured from the tiles, such as the route, is skipped.
 */
#ifndef HEXCAVE_IMPORT_OWN_JSON_H
#define HEXCAVE_IMPORT_OWN_JSON_H

#include "import/draft.h"
#include "import/json_document.h"

bool own_json_read(const struct json_document *document, struct draft *draft, struct error *error);

#endif
