#include "level/entry.h"
