#include "world/resolve.h"
