#include "palette/palette.h"
