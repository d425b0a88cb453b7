/* Picks the command, and reports its result as a message and an exit status. */
#include <errno.h>

#include "app/cli/help.h"
#include "app/cli/interrupt.h"
#include "app/commands.h"
#include "app/platform/system.h"
#include "base/text.h"

enum {
    EXIT_DONE = 0,
    EXIT_NO = 1,
    EXIT_BAD_INPUT = 2,
    EXIT_SYSTEM_FAILED = 3
};

static const tg_subcommand *const COMMANDS[] = {
    &tg_run_command,   &tg_view_command, &tg_verify_command, &tg_sweep_command,
    &tg_bench_command, &tg_path_command, &tg_check_command,  NULL,
};

static throng_status find_command(const char *name, const tg_subcommand **found,
                                  throng_error *error) {
    tg_suggestion suggestion = {.name = name};
    for (const tg_subcommand *const *command = COMMANDS; *command; command++) {
        if (strcmp(name, (*command)->name) == 0) {
            *found = *command;
            return THRONG_OK;
        }
        tg_suggestion_offer(&suggestion, (*command)->name);
    }
    return TG_FAIL(error, THRONG_ERROR_INPUT, "throng: there is no command '%s'; %s", name,
                   tg_suggestion_text(&suggestion));
}

static throng_status dispatch(tg_call *call, throng_error *error) {
    const char *name = call->argv[1];
    const tg_subcommand *command = NULL;
    if (strcmp(name, "--version") == 0) {
        printf("throng %s\n", THRONG_VERSION);
        return THRONG_OK;
    }
    if (strcmp(name, "--help") != 0 && strcmp(name, "-h") != 0 && strcmp(name, "help") != 0) {
        TG_TRY(find_command(name, &command, error));
        return tg_subcommand_call(command, call, error);
    }
    if (call->argc == 2) {
        tg_help_program(stdout, COMMANDS);
        return THRONG_OK;
    }
    TG_TRY(find_command(call->argv[2], &command, error));
    tg_help_command(command);
    return THRONG_OK;
}

int main(int argc, char **argv) {
    tg_start_program();
    if (argc < 2) {
        tg_help_program(stderr, COMMANDS);
        return EXIT_BAD_INPUT;
    }
    tg_call call = {.argc = argc, .argv = argv};
    throng_error error = {0};
    const throng_status status = dispatch(&call, &error);
    const bool written = fflush(stdout) == 0 && !ferror(stdout);
    tg_interrupt_deliver();
    if (status != THRONG_OK) {
        (void)fprintf(stderr, "%s\n", error.message);
        return status == THRONG_ERROR_INPUT ? EXIT_BAD_INPUT : EXIT_SYSTEM_FAILED;
    }
    if (!written) {
        tg_notice("cannot write to standard output: %s", strerror(errno));
        return EXIT_SYSTEM_FAILED;
    }
    return call.answer_is_no ? EXIT_NO : EXIT_DONE;
}
