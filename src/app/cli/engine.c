#include "app/cli/engine.h"

const char *const tg_backend_names[] = {
    [THRONG_BACKEND_CPU] = "cpu", [THRONG_BACKEND_GL] = "gl", NULL};

throng_status tg_engine_open(tg_engine *engine, int backend, int64_t threads, throng_error *error) {
    *engine = (tg_engine){.options = throng_default_options()};
    engine->options.threads = (uint32_t)threads;
    if (backend == THRONG_BACKEND_CPU) {
        return THRONG_OK;
    }
    if (tg_headless_open(&engine->headless, error) == THRONG_OK) {
        engine->options.backend = THRONG_BACKEND_GL;
        engine->options.gl_loader = engine->headless.loader;
        return THRONG_OK;
    }
    if (backend == THRONG_BACKEND_GL) {
        return TG_FAIL(error, THRONG_ERROR_GL, "throng: %s", error->message);
    }
    tg_notice("using the cpu back end, since %s", error->message);
    return THRONG_OK;
}

void tg_engine_close(tg_engine *engine) {
    tg_headless_close(&engine->headless);
}
