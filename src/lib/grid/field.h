/* Its contents have moved. */
#include "grid/route.h"
