#include "explorer/explorer.h"
