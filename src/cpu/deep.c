#define DIMS 3
#define PASSES tg_deep_passes
#include "cpu/instance.h"
