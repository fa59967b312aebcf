#include "files/save.h"
