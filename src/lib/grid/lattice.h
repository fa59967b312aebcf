/* Its contents have moved. */
#include "grid/grid.h"
