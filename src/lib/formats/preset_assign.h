#include "formats/preset.h"
