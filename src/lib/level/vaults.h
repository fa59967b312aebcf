#include "level/passes.h"
