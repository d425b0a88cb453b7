/* Windows gives a context only to a window, which need never be shown. */
#include "app/platform/headless.h"

#include <windows.h>

#include "base/error.h"

/* Of WGL_ARB_create_context. */
enum {
    MAJOR_VERSION = 0x2091,
    MINOR_VERSION = 0x2092,
    PROFILE = 0x9126,
    CORE_PROFILE = 1,
    ON_RESET = 0x8256,
    LOSE_CONTEXT = 0x8252
};

typedef HGLRC WINAPI create_context_fn(HDC surface, HGLRC shared, const int *attributes);

/* The calls of OpenGL 1.1 are not the driver's to give. Some drivers refuse with a small number. */
static throng_gl_function load(const char *name) {
    const PROC found = wglGetProcAddress(name);
    const bool refused = (intptr_t)found >= -1 && (intptr_t)found <= 3;
    return refused ? (throng_gl_function)GetProcAddress(GetModuleHandleA("opengl32.dll"), name)
                   : (throng_gl_function)found;
}

/* Only a context of the old sort can name the call that makes a new one. */
static HGLRC make_context(HDC surface) {
    /* Without the first pair, which not every driver takes, a reset may end the process. */
    static const int ATTRIBUTES[] = {ON_RESET, LOSE_CONTEXT, MAJOR_VERSION, 4, MINOR_VERSION,
                                     3,        PROFILE,      CORE_PROFILE,  0};
    const PIXELFORMATDESCRIPTOR format = {sizeof format, 1, PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL,
                                          .cColorBits = 24};
    if (!SetPixelFormat(surface, ChoosePixelFormat(surface, &format), &format)) {
        return NULL;
    }
    const HGLRC old = wglCreateContext(surface);
    create_context_fn *create = old && wglMakeCurrent(surface, old)
                                    ? (create_context_fn *)load("wglCreateContextAttribsARB")
                                    : NULL;
    HGLRC context = create ? create(surface, NULL, ATTRIBUTES) : NULL;
    if (create && !context) {
        context = create(surface, NULL, ATTRIBUTES + 2);
    }
    (void)wglMakeCurrent(NULL, NULL);
    (void)wglDeleteContext(old);
    return context;
}

throng_status tg_headless_open(tg_headless *headless, const char *device, throng_error *error) {
    *headless = (tg_headless){0};
    if (device) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "Windows chooses the device itself; leave out --device, and choose one for "
                       "throng.exe in its graphics settings");
    }
    const WNDCLASSA type = {CS_OWNDC, DefWindowProcA, .hInstance = GetModuleHandleA(NULL),
                            .lpszClassName = "Throng without a window"};
    (void)RegisterClassA(&type); /* The second time it is there already. */
    const HWND window = CreateWindowA(type.lpszClassName, "Throng", WS_POPUP, 0, 0, 1, 1, NULL,
                                      NULL, type.hInstance, NULL);
    *headless = (tg_headless){window, window ? make_context(GetDC(window)) : NULL, load};
    if (headless->context && wglMakeCurrent(GetDC(window), headless->context)) {
        return THRONG_OK;
    }
    tg_headless_close(headless);
    return TG_FAIL(error, THRONG_ERROR_GL,
                   "Windows offers no OpenGL 4.3; install the GPU's driver");
}

void tg_headless_close(tg_headless *headless) {
    if (headless->context) {
        (void)wglMakeCurrent(NULL, NULL);
        (void)wglDeleteContext(headless->context);
    }
    if (headless->display) {
        (void)DestroyWindow(headless->display);
    }
    *headless = (tg_headless){0};
}

tg_gl_binding tg_gl_binding_now(void) {
    return (tg_gl_binding){.context = wglGetCurrentContext(), .draw = wglGetCurrentDC()};
}

bool tg_headless_bind(const tg_headless *headless) {
    return wglMakeCurrent(GetDC(headless->display), headless->context);
}

void tg_gl_binding_restore(tg_gl_binding binding) {
    (void)wglMakeCurrent(binding.draw, binding.context);
}
