#define DIMS 2
#define PASSES tg_flat_passes
#include "cpu/instance.h"
