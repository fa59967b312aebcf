/* Its contents have moved. */
#include "grid/flood.h"
