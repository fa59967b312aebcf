#include "explorer/panels/panels.h"
