/* Its contents have moved. */
#include "grid/automaton.h"
