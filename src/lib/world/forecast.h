#include "world/layer.h"
