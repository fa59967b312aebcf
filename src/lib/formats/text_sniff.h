#include "formats/text_map.h"
