#include "tui/canvas.h"
