/* A host that knows only the installed header. It is built both as C and as C++. */
#include <stdio.h>
#include <throng.h>

/* A real host has its own glad and stb, which must not clash with the library's. */
#ifdef __cplusplus
extern "C" {
#endif
int gladLoadGLContext(void) {
    return 0;
}
int stbi_load_from_memory(void) {
    return 0;
}
#ifdef __cplusplus
}
#endif

static const char SCENARIO[] =
    "world: {size: [16, 16], walls: [[8, 0, 1, 12]]}\n"
    "kinds: {ant: {speed: 8, states: {walk: {do: goto}}}}\n"
    "groups: {ants: {kind: ant, count: 5, spawn: [1, 1, 4, 4], goal: [14, 2]}}\n";

static throng_status count_arrivals(const throng_sim_def *def, unsigned *arrived,
                                    throng_error *error) {
    const throng_options options = throng_default_options();
    const throng_group_summary *summary = NULL;
    throng_sim *sim = NULL;
    throng_status status = throng_sim_create(def, &options, &sim, error);
    while (status == THRONG_OK && throng_sim_tick(sim) < def->ticks) {
        status = throng_sim_step(sim, error);
    }
    if (status == THRONG_OK) {
        status = throng_sim_summary(sim, 0, &summary, error);
    }
    *arrived = summary ? summary->arrived : 0;
    throng_sim_destroy(sim);
    return status;
}

int main(void) {
    throng_error error;
    throng_scenario *scenario = NULL;
    unsigned arrived = 0;
    const bool ran = throng_scenario_parse(SCENARIO, sizeof SCENARIO - 1, "host.yaml", NULL, 0,
                                           &scenario, &error) == THRONG_OK &&
                     count_arrivals(throng_scenario_def(scenario), &arrived, &error) == THRONG_OK;
    throng_scenario_destroy(scenario);
    if (!ran) {
        (void)fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    printf("%u arrived\n", arrived);
    return 0;
}
