#include "formats/output.h"
