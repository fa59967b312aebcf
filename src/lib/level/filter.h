#include "level/metric.h"
