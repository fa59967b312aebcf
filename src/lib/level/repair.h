#include "level/walkthrough.h"
