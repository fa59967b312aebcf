#include "export/tiled.h"
