/* The CPU's own form of the bin_allot pass. */
#ifndef TG_CPU_ALLOT_H
#define TG_CPU_ALLOT_H

#include "base/threads.h"
#include "cpu/rules.h"

/* Gives out room in the order of the bins, so that the bodies of a row of bins are one run. Empty
 * bins have a `first` too, as has the quad after the last. */
void tg_allot_in_order(tg_thread_pool *threads, Quad *bins, int count);

#endif
