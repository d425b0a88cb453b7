/* Using the built program as people do: from a shell, in a scratch folder. */
#ifndef TEST_SUPPORT_SHELL_H
#define TEST_SUPPORT_SHELL_H

#include "base/error.h"

/* The texts last until the test program ends. */
typedef struct shell_result {
    int status; /* 128 and the signal, for a command that was killed */
    const char *out, *err;
} shell_result;

/* Runs a command line in sh, with `throng` on its PATH: this build's, or the one in
 * THRONG_PROGRAM_DIR. The first call of any function here moves
 * the test program into a new folder, which is removed when it ends. */
shell_result shell(const char *format, ...) TG_PRINTF(1);

/* The path of that program, as a word of a command line. */
#define SHELL_THRONG "\"$(command -v throng)\""

/* As shell(), but gives only the standard output, and fails the test unless the status is 0. */
const char *shell_ok(const char *format, ...) TG_PRINTF(1);

void write_text(const char *path, const char *text);
const char *read_text(const char *path);

/* Fails the test unless `words` are part of `text`. */
void assert_contains(const char *text, const char *words);

/* Fails the test unless the command ended with `status`, and `words` on standard error. */
void assert_fails(shell_result result, int status, const char *words);

#endif
