/* Its contents have moved. */
#include "algorithms/rewrite/rewrite.h"
