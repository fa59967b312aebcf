#include "formats/exports.h"
#include "formats/preset.h"
