/* Its contents have moved. */
#include "grid/plane.h"
