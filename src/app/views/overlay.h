#include "views/scene.h"
