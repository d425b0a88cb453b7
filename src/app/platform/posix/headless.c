#include "app/platform/headless.h"

#include "base/error.h"

#ifdef THRONG_HAS_EGL

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

enum {
    MAX_DEVICES = 32,
    GL_RENDERER_NAME = 0x1F01
};

typedef struct device_list {
    EGLDeviceEXT items[MAX_DEVICES];
    bool is_software[MAX_DEVICES];
    EGLint count;
} device_list;

static bool make_context(tg_headless *headless, EGLDisplay display) {
    static const EGLint CONFIG[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                    EGL_OPENGL_BIT, EGL_NONE};
    /* Without the first pair, which not every driver takes, a reset may end the process. */
    static const EGLint CONTEXT[] = {EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY,
                                     EGL_LOSE_CONTEXT_ON_RESET,
                                     EGL_CONTEXT_MAJOR_VERSION,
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
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, CONTEXT);
    if (context == EGL_NO_CONTEXT) {
        context = eglCreateContext(display, config, EGL_NO_CONTEXT, CONTEXT + 2);
    }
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

static device_list list_devices(void) {
    const PFNEGLQUERYDEVICESEXTPROC list =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    const PFNEGLQUERYDEVICESTRINGEXTPROC describe =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    device_list devices = {0};
    if (!list || !describe || !list(MAX_DEVICES, devices.items, &devices.count)) {
        return (device_list){0};
    }
    for (EGLint i = 0; i < devices.count; i++) {
        const char *extensions = describe(devices.items[i], EGL_EXTENSIONS);
        devices.is_software[i] = extensions && strstr(extensions, "EGL_MESA_device_software");
    }
    return devices;
}

static bool try_devices(tg_headless *headless, const device_list *devices, bool software) {
    for (EGLint i = 0; i < devices->count; i++) {
        if (devices->is_software[i] == software &&
            try_platform(headless, EGL_PLATFORM_DEVICE_EXT, devices->items[i])) {
            return true;
        }
    }
    return false;
}

static bool contains(const char *name, const char *part) {
    while (*name && strncasecmp(name, part, strlen(part)) != 0) {
        name++;
    }
    return *name != 0;
}

/* A device has a name only once it has a context. A large number, such as 4090, is part of a name.
 */
static throng_status choose_device(tg_headless *headless, const device_list *devices,
                                   const char *wanted, throng_error *error) {
    char *end;
    const long number = strtol(wanted, &end, 10);
    const bool is_number = !*end && number >= 0 && number < MAX_DEVICES;
    if (is_number && number < devices->count &&
        try_platform(headless, EGL_PLATFORM_DEVICE_EXT, devices->items[number])) {
        return THRONG_OK;
    }
    char listing[800] = "";
    for (EGLint i = 0; i < devices->count; i++) {
        const char *name = "(it has no OpenGL 4.3)";
        if (try_platform(headless, EGL_PLATFORM_DEVICE_EXT, devices->items[i])) {
            name = ((const char *(*)(unsigned))headless->loader("glGetString"))(GL_RENDERER_NAME);
            if (!is_number && contains(name, wanted)) {
                return THRONG_OK;
            }
        }
        const size_t used = strlen(listing);
        (void)snprintf(listing + used, sizeof listing - used, "\n  %d  %s", (int)i, name);
        tg_headless_close(headless);
    }
    return TG_FAIL(error, THRONG_ERROR_INPUT,
                   "--device takes the number of a device with OpenGL 4.3, or part of its name, "
                   "not '%.80s'; %s%s",
                   wanted, devices->count ? "the devices are:" : "EGL lists none", listing);
}

/* As Mesa reads it. */
static bool wants_software(void) {
    static const char *const YES[] = {"1", "y", "yes", "t", "true"};
    const char *value = getenv("LIBGL_ALWAYS_SOFTWARE");
    bool found = false;
    for (size_t i = 0; value && i < sizeof YES / sizeof *YES; i++) {
        found |= strcasecmp(value, YES[i]) == 0;
    }
    return found;
}

throng_status tg_headless_open(tg_headless *headless, const char *device, throng_error *error) {
    *headless = (tg_headless){0};
    const device_list devices = list_devices();
    if (device) {
        return choose_device(headless, &devices, device, error);
    }
    if ((!wants_software() && try_devices(headless, &devices, false)) ||
        try_devices(headless, &devices, true) ||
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

tg_gl_binding tg_gl_binding_now(void) {
    return (tg_gl_binding){eglGetCurrentDisplay(), eglGetCurrentContext(),
                           eglGetCurrentSurface(EGL_DRAW), eglGetCurrentSurface(EGL_READ)};
}

bool tg_headless_bind(const tg_headless *headless) {
    return eglBindAPI(EGL_OPENGL_API) &&
           eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, headless->context);
}

/* EGL needs a display even to make nothing current. */
void tg_gl_binding_restore(tg_gl_binding binding) {
    EGLDisplay display = binding.context ? binding.display : eglGetCurrentDisplay();
    if (display != EGL_NO_DISPLAY) {
        eglMakeCurrent(display, binding.draw, binding.read, binding.context);
    }
}

#else

throng_status tg_headless_open(tg_headless *headless, const char *device, throng_error *error) {
    (void)device;
    *headless = (tg_headless){0};
    return TG_FAIL(error, THRONG_ERROR_GL,
                   "this program was built without EGL, which OpenGL needs with no window");
}

void tg_headless_close(tg_headless *headless) {
    *headless = (tg_headless){0};
}

tg_gl_binding tg_gl_binding_now(void) {
    return (tg_gl_binding){0};
}

bool tg_headless_bind(const tg_headless *headless) {
    (void)headless;
    return false;
}

void tg_gl_binding_restore(tg_gl_binding binding) {
    (void)binding;
}

#endif
