#define DIMS 2
#include "sim/numbers.h"
