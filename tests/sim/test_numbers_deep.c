#define DIMS 3
#include "sim/numbers.h"
