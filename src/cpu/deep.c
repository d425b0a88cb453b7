#define DIMS 3
#define FEATURES FEATURE_ALL
#define PASSES tg_deep_passes
#include "cpu/instance.h"
