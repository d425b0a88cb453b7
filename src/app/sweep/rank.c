#include "app/sweep/rank.h"

#include <math.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"

enum {
    MAX_RANKS = 1 << 24
};

/* The variables that hold a process's number, and the count. Slurm gives a batch script itself
 * SLURM_PROCID and SLURM_NTASKS, though it is alone; only what srun starts has a step. */
static const char *const LAUNCHERS[][2] = {
    {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
    {"MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_SIZE"},
    {"PMI_RANK", "PMI_SIZE"},
    {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"},
};

static bool is_count(double value) {
    return value >= 0 && value <= MAX_RANKS && value == floor(value);
}

static bool is_set(const char *name) {
    const char *text = getenv(name);
    return text && *text;
}

/* Leaves the value as it is if the variable is not set. */
static throng_status read_variable(const char *name, double *value, throng_error *error) {
    if (is_set(name) && !(tg_parse_number(getenv(name), value) && is_count(*value))) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "throng: %s is '%s'; it must be a whole number",
                       name, getenv(name));
    }
    return THRONG_OK;
}

/* Splits this process's share again, among `count` that have it too. */
static throng_status divide(tg_rank *rank, double index, double count, const char *source,
                            throng_error *error) {
    if (!is_count(index) || !is_count(count) || index >= count || count * rank->count > MAX_RANKS) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "throng: %s makes this rank %.15g of %.15g; give --rank I/N, with I from 0 "
                       "to N - 1",
                       source, index, count);
    }
    *rank =
        (tg_rank){rank->index * (uint32_t)count + (uint32_t)index, rank->count * (uint32_t)count};
    return THRONG_OK;
}

/* An array with gaps, such as 1,2,7, leaves the gaps' shares to the merge. */
static throng_status read_slurm_array(tg_rank *rank, throng_error *error) {
    double id = 0;
    double first = 0;
    double step = 1;
    double count = 0;
    TG_TRY(read_variable("SLURM_ARRAY_TASK_ID", &id, error));
    TG_TRY(read_variable("SLURM_ARRAY_TASK_MIN", &first, error));
    TG_TRY(read_variable("SLURM_ARRAY_TASK_STEP", &step, error));
    TG_TRY(read_variable("SLURM_ARRAY_TASK_COUNT", &count, error));
    step = fmax(step, 1);
    double last = first + (count - 1) * step;
    TG_TRY(read_variable("SLURM_ARRAY_TASK_MAX", &last, error));
    if (last - first != (count - 1) * step && count > 0) {
        step = 1;
    }
    return divide(rank, (id - first) / step, (last - first) / step + 1, "the Slurm array", error);
}

static throng_status read_launcher(tg_rank *rank, throng_error *error) {
    for (size_t i = 0; i < TG_COUNT_OF(LAUNCHERS); i++) {
        if (is_set(LAUNCHERS[i][0]) && is_set(LAUNCHERS[i][1])) {
            double index = 0;
            double count = 0;
            TG_TRY(read_variable(LAUNCHERS[i][0], &index, error));
            TG_TRY(read_variable(LAUNCHERS[i][1], &count, error));
            return divide(rank, index, count, LAUNCHERS[i][0], error);
        }
    }
    return THRONG_OK;
}

static throng_status read_option(const char *option, tg_rank *rank, throng_error *error) {
    double index = 0;
    double count = 0;
    const char *slash = tg_scan_number(option, &index);
    if (!slash || *slash != '/' || !tg_parse_number(slash + 1, &count)) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "throng: --rank takes I/N, such as 0/4, not '%s'",
                       option);
    }
    return divide(rank, index, count, "--rank", error);
}

throng_status tg_rank_find(const char *option, tg_rank *rank, throng_error *error) {
    *rank = (tg_rank){0, 1};
    if (option) {
        return read_option(option, rank, error);
    }
    if (is_set("SLURM_ARRAY_TASK_ID")) {
        TG_TRY(read_slurm_array(rank, error));
    }
    return read_launcher(rank, error);
}
