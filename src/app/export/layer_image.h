#include "export/picture.h"
