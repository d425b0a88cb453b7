#include "sim/dice.h"

#include "def/def.h"

enum {
    KINDS = 3,
    STATES = 4,
    GROUPS = 4
};

typedef struct draft {
    tg_random random;
    text yaml;
    terrain terrain;
    uint32_t dims, size[3], rate;
    bool extreme;
    bool open; /* wide ground, where most only stand or walk */
} draft;

uint32_t below(tg_random *random, uint32_t limit) {
    return tg_random_below(random, limit);
}

double between(tg_random *random, double low, double high) {
    return low + (high - low) * below(random, 1 << 20) / (1 << 20);
}

/* No call below has two draws among its arguments: compilers order those differently. */
static bool one_in(draft *d, uint32_t odds) {
    return below(&d->random, odds) == 0;
}

static const char *one_of(draft *d, const char *const *names, size_t count) {
    return names[below(&d->random, (uint32_t)count)];
}

/* A usual value or, now and then in an extreme scenario, one at or toward an end of its range. */
static void add_value(draft *d, const char *key, double least, double low, double high,
                      double most) {
    const double far[] = {least, most, between(&d->random, high, most)};
    const double value =
        d->extreme && one_in(d, 4) ? far[below(&d->random, 3)] : between(&d->random, low, high);
    add_text(&d->yaml, "%s: %.4f, ", key, value);
}

static void add_point(draft *d, const char *end) {
    for (uint32_t axis = 0; axis < d->dims && axis < 3; axis++) {
        add_text(&d->yaml, "%s%.2f", axis ? ", " : "[", between(&d->random, 0, d->size[axis] - .1));
    }
    add_text(&d->yaml, "%s", end);
}

static void add_rect(draft *d, uint32_t longest) {
    uint32_t sides[3] = {0};
    for (uint32_t axis = 0; axis < d->dims && axis < 3; axis++) {
        sides[axis] = 1 + below(&d->random, longest);
        add_text(&d->yaml, "%s%u", axis ? ", " : "[",
                 below(&d->random, d->size[axis] - sides[axis] + 1));
    }
    add_text(&d->yaml, d->dims == 3 ? ", %u, %u, %u]" : ", %u, %u]", sides[0], sides[1], sides[2]);
}

static void add_world(draft *d) {
    static const char *const generators[] = {"none", "none", "maze", "rooms", "scatter"};
    const bool vast = d->extreme && one_in(d, 3);
    for (uint32_t axis = 0; axis < d->dims && axis < 3; axis++) {
        const bool long_side = vast && (axis == 0 || (d->dims == 3 && axis == 2));
        d->size[axis] = long_side ? TG_MAX_WORLD_SIDE : 16 + below(&d->random, vast ? 4 : 32);
        d->size[axis] += d->open && !long_side ? 80 : 0;
        add_text(&d->yaml, "%s%u", axis ? ", " : "world:\n  size: [", d->size[axis]);
    }
    add_text(&d->yaml, "]\n  layers: {heat: [[0, 90, 255], [200, 30, 128]]}\n  walls:");
    for (uint32_t i = 1 + below(&d->random, 6); i > 0; i--) {
        add_text(&d->yaml, "\n    - ");
        add_rect(d, 7);
    }
    add_text(&d->yaml, "\n  zones:");
    for (uint32_t i = 0; i < 3; i++) {
        add_text(&d->yaml, "\n    z%u: ", i);
        add_rect(d, 10);
    }
    if (d->terrain == TERRAIN_WALLS) {
        add_text(&d->yaml, "\n  generate: %s\n",
                 one_of(d, generators, d->open ? 1 : TG_COUNT_OF(generators)));
        return;
    }
    add_text(&d->yaml, "\n  circles:");
    for (uint32_t i = 1 + below(&d->random, 6); i > 0; i--) {
        add_text(&d->yaml, "\n    - ");
        add_point(d, ", ");
        add_text(&d->yaml, "%.2f]", between(&d->random, 0.1, 3));
    }
    add_text(&d->yaml, d->dims == 3 ? "\n" : "\n  costs: {z0: %u}\n", 2 + below(&d->random, 14));
}

static void add_goal(draft *d) {
    static const char *const names[] = {"z0",     "z1",   "[z0, z2]",  "g0", "g1",
                                        "random", "home", "last_seen", "z2"};
    add_text(&d->yaml, "goal: ");
    if (one_in(d, 3)) {
        add_point(d, "], ");
    } else {
        add_text(&d->yaml, "%s, ", one_of(d, names, TG_COUNT_OF(names)));
    }
}

static void add_transition(draft *d) {
    static const char *const conditions[] = {
        "health <= 0",      "health < 2",  "enemy_distance < 4",  "enemy_distance >= 6",
        "enemies > 1",      "allies >= 3", "time_in_state > 0.5", "layer.heat > 100",
        "arrived",          "in_zone z1",  "not in_zone z0",      "signal alarm",
        "not signal other", "chance 0.7",  "enemies == 0",        "time_in_state > 2"};
    add_text(&d->yaml, "{when: [%s", one_of(d, conditions, TG_COUNT_OF(conditions)));
    if (one_in(d, 2)) {
        add_text(&d->yaml, ", %s", one_of(d, conditions, TG_COUNT_OF(conditions)));
    }
    add_text(&d->yaml, "], to: s%u}, ", below(&d->random, STATES));
}

static void add_state(draft *d, uint32_t state) {
    static const char *const actions[] = {"goto",   "goto",  "goto",   "patrol", "attack",
                                          "wander", "flock", "attack", "chase",  "flee",
                                          "idle",   "die",   "leave"};
    const size_t choices = TG_COUNT_OF(actions) - (state + 1 == STATES ? 0 : 2);
    const char *action = one_of(d, actions, state ? choices : 5);
    if (d->open && !one_in(d, 4)) {
        action = one_in(d, 4) ? "idle" : "goto";
    }
    add_text(&d->yaml, "      s%u: {do: %s, ", state, action);
    if (one_in(d, 4)) {
        add_goal(d);
    }
    if (one_in(d, 4)) {
        add_value(d, "speed", 0, 0.2, 1, 1);
    }
    if (one_in(d, 6)) {
        add_text(&d->yaml, "target: g%u, ", below(&d->random, GROUPS));
    }
    add_text(&d->yaml, "%stransitions: [", one_in(d, 6) ? "signal: other, " : "");
    for (uint32_t i = 1 + below(&d->random, 2); i > 0; i--) {
        add_transition(d);
    }
    add_text(&d->yaml, "]},\n");
}

static void add_kind(draft *d, uint32_t kind) {
    const bool building = kind == KINDS - 1 && one_in(d, 3);
    const bool flies = !building && one_in(d, d->dims == 3 ? 2 : 6);
    add_text(&d->yaml, "  k%u: {", kind);
    add_value(d, "radius", 0.01, 0.15, 0.9, building ? TG_MAX_RADIUS : TG_MAX_MOVING_RADIUS);
    if (building) {
        add_text(&d->yaml, "speed: 0, ");
    } else {
        add_value(d, "speed", flies ? 1 : 0.001, 1, 12, TG_MAX_STEP * d->rate);
    }
    if (flies) {
        add_value(d, "min_speed", 0.001, 0.2, 1, 1);
    }
    if (flies || one_in(d, 4)) {
        add_value(d, "acceleration", 0.001, 2, 40, 1000000);
    }
    add_value(d, "health", 0.001, 1, 5, TG_MAX_HEALTH);
    if (!d->open || one_in(d, 6)) {
        add_value(d, "sight", 0, 2, 12, TG_MAX_SIGHT);
    }
    add_text(&d->yaml, "fov: %u, ", one_in(d, 3) ? below(&d->random, 360) : 360);
    add_text(&d->yaml, "obstacle: %d, ", one_in(d, 6));
    add_text(&d->yaml, "fragile: %d,\n    weapon: {", one_in(d, 6));
    add_value(d, "damage", 0, 0.1, 2, TG_MAX_HEALTH);
    add_value(d, "range", 0, 0.5, 6, TG_MAX_SIGHT);
    add_value(d, "cooldown", 0, 0.1, 1, TG_MAX_SECONDS);
    add_value(d, "self_damage", 0, 0, 0.1, TG_MAX_HEALTH);
    if (one_in(d, 3)) {
        add_text(&d->yaml, "},\n    flock: {");
        add_value(d, "range", 0.001, 1, 6, TG_MAX_SIGHT);
        add_value(d, "separation", 0, 0.5, 3, 100);
        add_value(d, "cohesion", 0, 0.5, 3, 100);
        add_value(d, "alignment", 0, 0.5, 3, 100);
    }
    add_text(&d->yaml, "},\n    states: {\n");
    for (uint32_t state = 0; state < STATES; state++) {
        add_state(d, state);
    }
    add_text(&d->yaml, "    }}\n");
}

static void add_spawn(draft *d) {
    if (one_in(d, 3)) {
        add_text(&d->yaml, "anywhere");
    } else if (one_in(d, 5)) {
        add_point(d, "]");
    } else {
        add_rect(d, 14);
    }
}

static void add_group(draft *d, uint32_t group) {
    /* The first four weigh costs. */
    static const char *const planners[] = {"auto", "astar",      "dstar", "field",
                                           "jps",  "lazy-theta", "theta", "dp"};
    add_text(&d->yaml, "  g%u: {kind: k%u, ", group, group % KINDS);
    add_text(&d->yaml, "count: %u, ", below(&d->random, d->open || one_in(d, 8) ? 300 : 30));
    if (!one_in(d, 5)) {
        add_text(&d->yaml, "team: t%u, ", below(&d->random, 3));
    }
    if (!one_in(d, 6)) {
        add_goal(d);
    }
    if (one_in(d, 2)) {
        add_text(&d->yaml, "route: [");
        add_point(d, "], ");
        add_point(d, "]], ");
    }
    if (one_in(d, 4)) {
        add_text(&d->yaml, "leaders: %u, ", 1 + below(&d->random, 3));
    }
    if (one_in(d, 4)) {
        add_text(&d->yaml, "facing: %u, ", below(&d->random, 360));
    }
    if (d->dims == 2) {
        add_text(&d->yaml, "planner: %s, ",
                 one_of(d, planners, d->terrain == TERRAIN_ROUGH ? 4 : TG_COUNT_OF(planners)));
    }
    add_text(&d->yaml, "spawn: ");
    add_spawn(d);
    add_text(&d->yaml, "}\n");
}

static void add_event(draft *d, uint32_t type) {
    static const char *const starts[] = {"signal: alarm", "signal: other", "clear: alarm",
                                         "block: ",       "open: ",        "spawn: g0, count: 7",
                                         "move: g1, to: "};
    add_text(&d->yaml, "  - {at: %.4f, ", between(&d->random, 0, 50) / d->rate);
    if (one_in(d, 2)) {
        add_text(&d->yaml, "every: %.4f, ", between(&d->random, 8, 30) / d->rate);
    }
    add_text(&d->yaml, "%s", starts[type]);
    if (type == 3 || type == 4) {
        add_rect(d, 8);
    } else if (type == 6) {
        add_spawn(d);
    }
    add_text(&d->yaml, "}\n");
}

static char *draw_scenario(draft *d) {
    static const uint32_t rates[] = {10, 20, 30, 60, 1, 2, 7, 1000};
    d->dims = d->terrain == TERRAIN_SKY ? 3 : 2;
    d->extreme = one_in(d, 2);
    d->rate = rates[below(&d->random, d->extreme ? 8 : 4)];
    add_text(&d->yaml, "seed: %u\ntick_rate: %u\n", below(&d->random, UINT32_MAX), d->rate);
    add_world(d);
    add_text(&d->yaml, "kinds:\n");
    for (uint32_t kind = 0; kind < KINDS; kind++) {
        add_kind(d, kind);
    }
    add_text(&d->yaml, "groups:\n");
    for (uint32_t group = 0; group < GROUPS; group++) {
        add_group(d, group);
    }
    add_text(&d->yaml, "events:\n");
    for (uint32_t type = 0; type < 7; type++) {
        if (type < 2 || one_in(d, 2)) {
            add_event(d, type);
        }
    }
    return d->yaml.items;
}

/* Its bodies may fit nowhere in their spawns. Nothing else may be wrong with it. */
static bool can_start(const char *yaml) {
    const throng_options options = cpu_options(1);
    throng_scenario *scenario = NULL;
    throng_sim *sim = NULL;
    OK(throng_scenario_parse(yaml, strlen(yaml), "random.yaml", NULL, 0, &scenario, &why));
    const throng_status status =
        throng_sim_create(throng_scenario_def(scenario), &options, &sim, &why);
    if (status != THRONG_OK) {
        REFUSED(status, THRONG_ERROR_INPUT, "fits nowhere");
    }
    throng_sim_destroy(sim);
    throng_scenario_destroy(scenario);
    return status == THRONG_OK;
}

static char *draw_until_it_starts(uint32_t seed, terrain ground, bool open) {
    for (uint64_t attempt = 0;; attempt++) {
        draft d = {.random = {attempt << 32 | seed}, .terrain = ground, .open = open};
        char *yaml = draw_scenario(&d);
        if (can_start(yaml)) {
            return yaml;
        }
        free(yaml);
    }
}

char *random_scenario(uint32_t seed) {
    return draw_until_it_starts(seed, (terrain)(seed % TERRAIN_COUNT), false);
}

char *random_open_scenario(uint32_t seed) {
    return draw_until_it_starts(seed, TERRAIN_WALLS, true);
}
