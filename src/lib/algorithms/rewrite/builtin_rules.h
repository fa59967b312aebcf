/* Its contents have moved. */
#include "algorithms/rewrite/rules.h"
