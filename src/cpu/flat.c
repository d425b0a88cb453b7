#define DIMS 2
#define FEATURES FEATURE_ALL
#define PASSES tg_flat_passes
#include "cpu/instance.h"
