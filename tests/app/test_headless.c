/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for RTLD_NEXT */
#define _GNU_SOURCE
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>
#include <glad/gl.h>
#include <stdio.h>
#include <stdlib.h>

#include "app/platform/headless.h"
#include "support/gl.h"
#include "support/test.h"

/* EGL is made to list one more device, after its own: hardware, which fails to open. */
static char pretended;
static int openings, real_devices;

static throng_gl_function real(const char *name) {
    throng_gl_loader loader;
    void *found = dlsym(RTLD_NEXT, "eglGetProcAddress");
    memcpy((void *)&loader, (void *)&found, sizeof loader);
    return loader(name);
}

static EGLBoolean list(EGLint room, EGLDeviceEXT *devices, EGLint *count) {
    const EGLBoolean listed =
        ((PFNEGLQUERYDEVICESEXTPROC)real("eglQueryDevicesEXT"))(room - 1, devices, count);
    real_devices = *count;
    devices[(*count)++] = &pretended;
    return listed;
}

/* Its own all pass for software. */
static const char *describe(EGLDeviceEXT device, EGLint name) {
    (void)name;
    return device == &pretended ? "" : "EGL_MESA_device_software";
}

throng_gl_function eglGetProcAddress(const char *procname) {
    if (strcmp(procname, "eglQueryDevicesEXT") == 0) {
        return (throng_gl_function)list;
    }
    return strcmp(procname, "eglQueryDeviceStringEXT") ? real(procname)
                                                       : (throng_gl_function)describe;
}

EGLDisplay eglGetPlatformDisplay(EGLenum platform, void *native_display,
                                 const EGLAttrib *attrib_list) {
    openings += native_display == &pretended;
    return native_display == &pretended
               ? EGL_NO_DISPLAY
               : ((PFNEGLGETPLATFORMDISPLAYPROC)real("eglGetPlatformDisplay"))(
                     platform, native_display, attrib_list);
}

TEST(hardware_is_tried_first_unless_software_is_asked_for) {
    const char *const values[] = {"1", "true", "Yes", "0", "false", ""};
    for (int i = 0; i < 6; i++) {
        tg_headless headless;
        openings = 0;
        assert_int_equal(setenv("LIBGL_ALWAYS_SOFTWARE", values[i], 1), 0);
        assert_int_equal(tg_headless_open(&headless, NULL, NULL), THRONG_OK);
        assert_int_equal(openings, i >= 3);
        tg_headless_close(&headless);
    }
}

TEST(a_device_is_chosen_by_number_or_by_part_of_its_name) {
    tg_headless headless;
    throng_error error;
    char last[16];
    assert_int_equal(tg_headless_open(&headless, "PiPe", &error), THRONG_OK);
    tg_headless_close(&headless);
    (void)snprintf(last, sizeof last, "%d", real_devices - 1);
    assert_int_equal(tg_headless_open(&headless, last, &error), THRONG_OK);
    tg_headless_close(&headless);
    (void)snprintf(last, sizeof last, "%d", real_devices);
    const char *const wrong[] = {last, "31", "-1", "Voodoo"};
    for (int i = 0; i < 4; i++) {
        assert_int_equal(tg_headless_open(&headless, wrong[i], &error), THRONG_ERROR_INPUT);
        assert_true(strstr(error.message, "  llvmpipe") && strstr(error.message, "no OpenGL 4.3)"));
        assert_null(headless.context);
    }
}

TEST(the_context_is_current_and_offers_opengl_4_3) {
    GladGLContext gl;
    assert_true(tg_gladLoadGLContext(&gl, test_gl_loader()) >= GLAD_MAKE_VERSION(4, 3));
    assert_non_null(gl.GetString(GL_RENDERER));
    assert_int_equal(gl.GetError(), GL_NO_ERROR);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hardware_is_tried_first_unless_software_is_asked_for),
        cmocka_unit_test(a_device_is_chosen_by_number_or_by_part_of_its_name),
        cmocka_unit_test(the_context_is_current_and_offers_opengl_4_3),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
