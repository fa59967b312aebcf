#include "world/settings.h"
