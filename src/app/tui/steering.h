#include "tui/event.h"
