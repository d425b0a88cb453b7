#include "app/context/headless.h"

#include "base/error.h"

#ifdef THRONG_HAS_EGL

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

enum {
    MAX_DEVICES = 32
};

static bool make_context(tg_headless *headless, EGLDisplay display) {
    static const EGLint CONFIG[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                    EGL_OPENGL_BIT, EGL_NONE};
    static const EGLint VERSION[] = {EGL_CONTEXT_MAJOR_VERSION,
                                     4,
                                     EGL_CONTEXT_MINOR_VERSION,
                                     3,
                                     EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                     EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                     EGL_NONE};
    EGLConfig config = NULL;
    EGLint configs = 0;
    if (!eglBindAPI(EGL_OPENGL_API) || !eglChooseConfig(display, CONFIG, &config, 1, &configs) ||
        configs == 0) {
        return false;
    }
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, VERSION);
    if (context == EGL_NO_CONTEXT) {
        return false;
    }
    if (!eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
        eglDestroyContext(display, context);
        return false;
    }
    *headless = (tg_headless){display, context, eglGetProcAddress};
    return true;
}

static bool try_platform(tg_headless *headless, EGLenum platform, void *native) {
    EGLDisplay display = eglGetPlatformDisplay(platform, native, NULL);
    return display != EGL_NO_DISPLAY && eglInitialize(display, NULL, NULL) &&
           make_context(headless, display);
}

static bool try_devices(tg_headless *headless, bool software) {
    const PFNEGLQUERYDEVICESEXTPROC list =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    const PFNEGLQUERYDEVICESTRINGEXTPROC describe =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!list || !describe || !list(MAX_DEVICES, devices, &count)) {
        return false;
    }
    for (EGLint i = 0; i < count; i++) {
        const char *extensions = describe(devices[i], EGL_EXTENSIONS);
        const bool is_software = extensions && strstr(extensions, "EGL_MESA_device_software");
        if (is_software == software &&
            try_platform(headless, EGL_PLATFORM_DEVICE_EXT, devices[i])) {
            return true;
        }
    }
    return false;
}

throng_status tg_headless_open(tg_headless *headless, throng_error *error) {
    *headless = (tg_headless){0};
    if (try_devices(headless, false) || try_devices(headless, true) ||
        try_platform(headless, EGL_PLATFORM_SURFACELESS_MESA, NULL)) {
        return THRONG_OK;
    }
    return TG_FAIL(error, THRONG_ERROR_GL,
                   "no EGL device offers OpenGL 4.3; install the GPU's driver, or Mesa (Debian: "
                   "libegl-mesa0 and libgl1-mesa-dri)");
}

/* The display stays: every context of the process shares it, and EGL does not count its users. */
void tg_headless_close(tg_headless *headless) {
    if (headless->context) {
        eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(headless->display, headless->context);
    }
    *headless = (tg_headless){0};
}

#else

throng_status tg_headless_open(tg_headless *headless, throng_error *error) {
    *headless = (tg_headless){0};
    return TG_FAIL(error, THRONG_ERROR_GL,
                   "this program was built without EGL, which OpenGL needs with no window");
}

void tg_headless_close(tg_headless *headless) {
    *headless = (tg_headless){0};
}

#endif
