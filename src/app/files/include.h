#include "files/source.h"
