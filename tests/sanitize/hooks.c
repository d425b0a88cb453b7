/* Linked into the program when it is built with sanitisers, which call these by name. */
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

/* The default, 1, would pass for "the answer is no". */
const char *__asan_default_options(void) {
    return "exitcode=99:print_suppressions=0";
}

const char *__ubsan_default_options(void) {
    return "exitcode=99:print_stacktrace=1";
}

/* What the OpenGL driver keeps until the process ends. */
const char *__lsan_default_suppressions(void) {
    return "leak:_dri.so\nleak:libgallium\nleak:libGLX\n";
}

/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

/* Once the driver is unloaded, all that it held looks leaked, and by code with no name. */
int dlclose(void *handle) {
    (void)handle;
    return 0;
}
