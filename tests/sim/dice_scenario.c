/* Draws a whole scenario, and sees to it that it starts. */
#include "sim/dice_draft.h"

static void choose_numbers(draft *d) {
    static const uint32_t usual_rates[] = {10, 20, 30, 60};
    static const uint32_t extreme_rates[] = {1, 2, 7, TG_MAX_TICK_RATE};
    d->dims = d->terrain == TERRAIN_SKY ? 3 : 2;
    d->extreme = one_in(d, 2);
    d->behaves = d->shares_shaders ? d->terrain != TERRAIN_WALLS : one_in(d, d->open ? 4 : 2);
    d->rate = d->extreme && one_in(d, 2) ? ONE_OF(d, extreme_rates) : ONE_OF(d, usual_rates);
    d->rate = d->extreme && one_in(d, 8) ? from_to(d, 1, TG_MAX_TICK_RATE) : d->rate;
    const bool many = !d->open && one_in(d, 6);
    d->groups = many ? (one_in(d, 12) ? TG_MAX_GROUPS : from_to(d, 9, 48)) : from_to(d, 4, 5);
    d->kinds = one_in(d, 2) ? d->groups : from_to(d, 2, d->groups);
    d->teams = many ? (one_in(d, 2) ? TG_MAX_TEAMS - (uint32_t)d->behaves : from_to(d, 2, 12))
                    : from_to(d, 2, 3);
}

static char *draw_scenario(draft d) {
    choose_numbers(&d);
    add_text(&d.yaml, "seed: %u\ntick_rate: %u\n", below(&d.random, UINT32_MAX), d.rate);
    add_world(&d);
    add_kinds(&d);
    add_groups(&d);
    add_events(&d);
    if (d.behaves || one_in(&d, 4)) {
        add_text(&d.yaml, "capacity: %u\n", d.npcs + below(&d.random, 30));
    }
    if (one_in(&d, 4)) {
        add_text(&d.yaml, "until: alarm\nticks: %u\n", below(&d.random, 1000));
    }
    return d.yaml.items;
}

/* A group whose bodies fit nowhere in its spawn, or -1. Nothing else may be wrong. */
static int32_t group_without_room(const char *yaml) {
    const throng_options options = cpu_options(1);
    throng_scenario *scenario = NULL;
    throng_sim *sim = NULL;
    throng_status status =
        throng_scenario_parse(yaml, strlen(yaml), "random.yaml", NULL, 0, &scenario, &why);
    if (status == THRONG_OK) {
        status = throng_sim_create(throng_scenario_def(scenario), &options, &sim, &why);
    }
    throng_sim_destroy(sim);
    throng_scenario_destroy(scenario);
    if (status != THRONG_OK && !strstr(why.message, "fits nowhere")) {
        (void)fputs(yaml, stderr);
        fail_msg("this scenario is refused: %s", why.message);
    }
    return status == THRONG_OK ? -1 : (int32_t)strtol(why.key + strlen("groups.g"), NULL, 10);
}

static char *draw_until_it_starts(uint32_t seed, terrain ground, bool open) {
    bool tight[TG_MAX_GROUPS] = {0};
    const draft blank = {.random = {tg_mix64(seed)},
                         .terrain = ground,
                         .shares_shaders = seed < GL_SEEDS,
                         .open = open,
                         .tight = tight};
    for (int tries = 1;; tries++) {
        char *yaml = draw_scenario(blank);
        const int32_t group = group_without_room(yaml);
        if (group < 0) {
            return yaml;
        }
        free(yaml);
        assert_false(tight[group]);
        /* Each try starts a simulation, so after a few all the later groups are given up too. */
        memset(tight + group, true, tries < 6 ? 1 : TG_MAX_GROUPS - (size_t)group);
    }
}

char *random_scenario(uint32_t seed) {
    return draw_until_it_starts(seed, (terrain)(seed % TERRAIN_COUNT), false);
}

char *random_open_scenario(uint32_t seed) {
    return draw_until_it_starts(seed, TERRAIN_WALLS, true);
}
