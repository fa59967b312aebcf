#include "world/flatten.h"
