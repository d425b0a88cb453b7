#include "app/bench/result.h"

#include <inttypes.h>

#include "app/cli/engine.h"
#include "app/output/json.h"
#include "app/run/verify.h"

static void print_passes(const tg_pass_times *passes) {
    printf("  passes (ms)   ");
    for (int i = 0; i < TG_DEBUG_PASSES; i++) {
        printf(" %s %.3f%s", passes->names[i], passes->ms[i], i + 1 < TG_DEBUG_PASSES ? "," : "\n");
    }
}

static void print_calls(const double *ms) {
    printf("  calls (ms)    ");
    for (int i = 0; i < TG_TIMED_CALLS; i++) {
        printf(" %s %.3f%s", tg_call_names[i], ms[i], i + 1 < TG_TIMED_CALLS ? "," : "\n");
    }
}

/* On a GPU it would include the waits, and on llvmpipe the passes themselves. */
static bool has_serial_time(const tg_bench_result *result) {
    return result->times.timed > 0 && result->backend == THRONG_BACKEND_CPU;
}

void tg_bench_print_text(const tg_bench_result *result) {
    const tg_tick_times *times = &result->times;
    printf("%s: %u NPCs, %s on %s\n", result->scene, result->npcs,
           tg_backend_names[result->backend], result->renderer);
    printf("  first tick     after %.0f ms\n", result->first_tick_ms);
    printf("  timed          %u of %u ticks\n", times->timed, result->ticks);
    if (times->timed > 0) {
        printf("  a tick (ms)    mean %.3f, median %.3f, 99th percentile %.3f, longest %.3f\n",
               times->mean, times->median, times->p99, times->longest);
    }
    if (has_serial_time(result)) {
        printf("  serial (ms)    99th percentile %.3f\n", times->serial_p99);
    }
    if (result->has_calls) {
        print_calls(result->calls_ms);
    }
    if (times->timed > 0 && result->has_passes) {
        print_passes(&result->passes);
    }
    if (result->rollbacks.timed > 0) {
        printf("  rollback (ms)  mean %.3f, longest %.3f, to take a checkpoint and restore it\n",
               result->rollbacks.mean, result->rollbacks.longest);
    }
    printf("  mean_distance  %.2f\n", result->mean_distance);
    printf("  hash           %016" PRIx64 "\n", result->hash);
    if (result->difference.found) {
        printf("  NOT VERIFIED   ");
        tg_verify_print_difference(stdout, &result->difference);
    } else if (result->compared) {
        printf("  verified       identical to cpu in every field, up to tick %u\n",
               result->compared_ticks);
    }
}

void tg_bench_print_json(const tg_bench_result *result) {
    char digits[17];
    (void)snprintf(digits, sizeof digits, "%016" PRIx64, result->hash);
    tg_json json = {.file = stdout};
    tg_json_object(&json, NULL);
    tg_json_text(&json, "scene", result->scene);
    tg_json_text(&json, "backend", tg_backend_names[result->backend]);
    tg_json_text(&json, "renderer", result->renderer);
    tg_json_whole(&json, "npcs", result->npcs);
    tg_json_whole(&json, "dead", result->dead);
    tg_json_whole(&json, "ticks", result->ticks);
    tg_json_whole(&json, "timed_ticks", result->times.timed);
    tg_json_text(&json, "hash", digits);
    tg_json_number(&json, "mean_distance", result->mean_distance);
    tg_json_number(&json, "first_tick_ms", result->first_tick_ms);
    tg_json_number(&json, "ms_per_tick", result->times.mean);
    tg_json_number(&json, "median_ms", result->times.median);
    tg_json_number(&json, "p99_ms", result->times.p99);
    tg_json_number(&json, "longest_ms", result->times.longest);
    if (result->rollbacks.timed > 0) {
        tg_json_number(&json, "rollback_ms", result->rollbacks.mean);
    }
    if (has_serial_time(result)) {
        tg_json_number(&json, "serial_p99_ms", result->times.serial_p99);
    }
    if (result->has_calls) {
        tg_json_object(&json, "calls_ms");
        for (int i = 0; i < TG_TIMED_CALLS; i++) {
            tg_json_number(&json, tg_call_names[i], result->calls_ms[i]);
        }
        tg_json_close(&json);
    }
    if (result->has_passes) {
        tg_json_object(&json, "passes_ms");
        for (int i = 0; i < TG_DEBUG_PASSES; i++) {
            tg_json_number(&json, result->passes.names[i], result->passes.ms[i]);
        }
        tg_json_close(&json);
    }
    if (result->compared) {
        tg_json_whole(&json, "compared_ticks", result->compared_ticks);
        tg_json_bool(&json, "identical", !result->difference.found);
    }
    if (result->difference.found) {
        tg_verify_write_difference(&json, &result->difference);
    }
    tg_json_close(&json);
}
