#include "support/gl.h"

#include "app/platform/headless.h"
#include "support/test.h"

throng_gl_loader test_gl_loader(void) {
    static tg_headless headless;
    throng_error error;
    skip_if_without_gl();
    if (!headless.context && tg_headless_open(&headless, NULL, &error) != THRONG_OK) {
        fail_msg("%s", error.message);
    }
    return headless.loader;
}

throng_options test_gl_options(void) {
    throng_options options = throng_default_options();
    options.backend = THRONG_BACKEND_GL;
    options.gl_loader = test_gl_loader();
    return options;
}
