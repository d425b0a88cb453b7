#define _POSIX_C_SOURCE 200809L
#include "support/shell.h"

#include <unistd.h>

#include "base/file.h"
#include "support/scratch.h"
#include "support/system.h"
#include "support/test.h"

static tg_arena texts;

static void free_texts(void) {
    tg_arena_free(&texts);
}

static void enter_scratch(void) {
    static bool entered;
    if (!entered) {
        assert_int_equal(atexit(free_texts), 0);
        assert_int_equal(chdir(scratch_path("")), 0);
        entered = true;
    }
}

void write_text(const char *path, const char *text) {
    enter_scratch();
    assert_int_equal(tg_file_write(path, text, strlen(text), NULL), THRONG_OK);
}

const char *read_text(const char *path) {
    enter_scratch();
    tg_bytes bytes;
    throng_error error;
    if (tg_file_read(path, 1 << 28, &bytes, &error) != THRONG_OK) {
        fail_msg("%s", error.message);
    }
    const char *text = tg_arena_text(&texts, (const char *)bytes.data, bytes.size);
    free(bytes.data);
    assert_non_null(text);
    return text;
}

static shell_result run_format(const char *format, va_list arguments) {
    char line[8192];
    char command[2 * sizeof line];
    enter_scratch();
    assert_in_range(vsnprintf(line, sizeof line, format, arguments), 0, sizeof line - 1);
    const char *other = getenv("THRONG_PROGRAM_DIR");
    (void)snprintf(command, sizeof command, "PATH='%s':$PATH; (%s\n) >.out 2>.err </dev/null",
                   other ? other : TEST_BINARY_DIR, line);
    const int status = system_run_sh(command);
    const shell_result result = {status, read_text(".out"), read_text(".err")};
    if (status != 0 && strstr(result.err, "built without EGL")) {
        skip_if_without_gl();
    }
    return result;
}

shell_result shell(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const shell_result result = run_format(format, arguments);
    va_end(arguments);
    return result;
}

const char *shell_ok(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const shell_result result = run_format(format, arguments);
    va_end(arguments);
    if (result.status != 0) {
        fail_msg("`%s` ended with %d:\n%s%s", format, result.status, result.out, result.err);
    }
    return result.out;
}

void assert_contains(const char *text, const char *words) {
    if (!strstr(text, words)) {
        fail_msg("expected \"%s\" in:\n%s", words, text);
    }
}

void assert_fails(shell_result result, int status, const char *words) {
    assert_contains(result.err, words);
    assert_int_equal(result.status, status);
}
