#include "world/paint.h"
