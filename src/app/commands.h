/* The commands, which main.c lists. */
#ifndef TG_APP_COMMANDS_H
#define TG_APP_COMMANDS_H

#include "app/cli/command.h"

extern const tg_command tg_run_command;
extern const tg_command tg_view_command;
extern const tg_command tg_verify_command;
extern const tg_command tg_sweep_command;
extern const tg_command tg_bench_command;
extern const tg_command tg_path_command;
extern const tg_command tg_check_command;

#endif
