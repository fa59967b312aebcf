#include "system/file.h"
