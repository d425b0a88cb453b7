/* Makes a simulation's options from --backend, --device and --threads, with a context behind them.
 */
#ifndef TG_APP_CLI_ENGINE_H
#define TG_APP_CLI_ENGINE_H

#include "app/cli/command.h"
#include "app/platform/headless.h"

/* Indexed by throng_backend. */
extern const char *const tg_backend_names[];

/* Rows of options. Start the int of the first from TG_UNSET, and the int64_t of the second from 0.
 */
#define TG_BACKEND_OPTION(settings, member)                                                        \
    {                                                                                              \
        "--backend", NULL, "Where to simulate (gl, or cpu where OpenGL 4.3 is missing)",           \
            TG_CHOICE(settings, member, tg_backend_names)                                          \
    }
#define TG_DEVICE_OPTION(settings, member)                                                         \
    {                                                                                              \
        "--device", "NAME", "The OpenGL device, by number or part of its name (the first GPU)",    \
            TG_TEXT(settings, member)                                                              \
    }
#define TG_THREADS_OPTION(settings, member)                                                        \
    {                                                                                              \
        "--threads", "N", "CPU threads, which never change a result (one on each core)",           \
            TG_WHOLE(settings, member, 1, 256)                                                     \
    }

typedef struct tg_engine {
    tg_headless headless; /* closed for the CPU back end */
    throng_options options;
} tg_engine;

/* With `backend` unset, no `device` and no OpenGL 4.3, it prints a notice and picks the CPU. The
 * options waive commands and the saving of GL state. Close the engine after its simulations are
 * destroyed, even after a failure. */
throng_status tg_engine_open(tg_engine *engine, int backend, const char *device, int64_t threads,
                             throng_error *error);
void tg_engine_close(tg_engine *engine);

#endif
