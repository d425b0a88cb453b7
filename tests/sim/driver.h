/* The real OpenGL driver, watched, or made to look like a lesser or a failing one. */
#ifndef TEST_SIM_DRIVER_H
#define TEST_SIM_DRIVER_H

#include "base/random.h"
#include "throng.h"

typedef enum driver_fault {
    DRIVER_WORKS,
    DRIVER_SKIPS_WORK,   /* and its fences succeed all the same */
    DRIVER_LOSES_MEMORY, /* of all its buffers, once, and then works on */
    DRIVER_REPORTS_RESET,
    DRIVER_FAILS_FENCES,
    DRIVER_HANGS,
    DRIVER_FAILS_MAPS,
    DRIVER_FAULT_COUNT
} driver_fault;

typedef struct driver_state {
    driver_fault fault;
    uint32_t garbage; /* words to spoil in each transfer, which keeps its seal */
    tg_random random;
    uint32_t queries;   /* glGet and glIs calls, of every sort that the library has */
    uint32_t transfers; /* to the CPU */
    uint32_t compilations;
    uint32_t listed_dispatches; /* whose sizes are in a buffer */
    uint32_t narrow_clears;     /* of buffers, with texels of under 16 bytes */
} driver_state;

/* Of the driver that either of these last gave, which starts it afresh. */
extern driver_state driver;

throng_options watched_driver(void);

/* One whose storage buffers hold this many bytes. `version` must last; NULL stands for no current
 * context. */
throng_options lesser_driver(const char *version, int64_t buffer_bytes);

#endif
