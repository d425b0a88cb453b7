/* The back end that runs the rules on the CPU's threads. */
#ifndef TG_CPU_CPU_H
#define TG_CPU_CPU_H

#include "state/backend.h"

throng_status tg_cpu_create(const tg_backend_def *def, tg_backend **backend, throng_error *error);

#endif
