#include "formats/exports.h"
