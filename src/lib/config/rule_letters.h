#include "config/rule.h"
