#include "playtest/study.h"
