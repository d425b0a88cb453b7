#include "sim/rig.h"

#include "sim/sim.h"
#include "support/gl.h"

throng_error why;
static throng_backend present;

void check_status(throng_status got, throng_status wanted, const char *words, const char *call) {
    if (got != wanted ||
        (wanted != THRONG_OK && (why.status != got || !strstr(why.message, words)))) {
        fail_msg("%s gave status %d, '%s'; wanted %d, '%s'", call, got, got ? why.message : "",
                 wanted, words);
    }
}

void add_text(text *whole, const char *format, ...) {
    char piece[1024];
    va_list arguments;
    va_start(arguments, format);
    const size_t length = (size_t)vsnprintf(piece, sizeof piece, format, arguments);
    va_end(arguments);
    if (length >= sizeof piece || !TG_RESERVE(*whole, whole->count + length + 1)) {
        abort();
    }
    memcpy(whole->items + whole->count, piece, length + 1);
    whole->count += length;
}

throng_options cpu_options(uint32_t threads) {
    throng_options options = throng_default_options();
    options.threads = threads;
    return options;
}

throng_options waiving(throng_options options, uint32_t waivers) {
    options.waivers = waivers;
    return options;
}

int use_cpu(void **cmocka_state) {
    (void)cmocka_state;
    present = THRONG_BACKEND_CPU;
    return 0;
}

int use_gl(void **cmocka_state) {
    (void)cmocka_state;
    present = THRONG_BACKEND_GL;
    return 0;
}

throng_options present_options(void) {
    return present == THRONG_BACKEND_GL ? test_gl_options() : cpu_options(1);
}

/* All but those that need data of their own. */
static const int32_t SHARED_FEATURES =
    ALL_FEATURES & ~(FEATURE_SHAPES | FEATURE_COSTS | TABLE_FEATURES | BEHAVIOUR_FEATURES);

/* The rest of the behaviour language needs no data but that of these. */
static int32_t shared_features(const throng_sim *sim) {
    const int32_t data = FEATURE_VARIABLES | FEATURE_GLOBALS | FEATURE_LAYERS | FEATURE_SENSES;
    return SHARED_FEATURES | (data & ~sim->model.fsm.program.features ? 0 : BEHAVIOUR_FEATURES);
}

static throng_scenario *parse(const char *yaml) {
    throng_scenario *scenario = NULL;
    OK(throng_scenario_parse(yaml, strlen(yaml), "test.yaml", NULL, 0, &scenario, &why));
    return scenario;
}

throng_sim *start_lean(const char *yaml, throng_options options) {
    throng_scenario *scenario = parse(yaml);
    throng_sim *sim = NULL;
    OK(throng_sim_create(throng_scenario_def(scenario), &options, &sim, &why));
    throng_scenario_destroy(scenario);
    return sim;
}

static throng_sim *begin(const char *yaml, throng_options options) {
    throng_scenario *scenario = parse(yaml);
    throng_sim *sim = NULL;
    OK(tg_sim_init(throng_scenario_def(scenario), &options, &sim, &why));
    throng_scenario_destroy(scenario);
    return sim;
}

throng_sim *start_with(const char *yaml, throng_options options) {
    throng_sim *sim = begin(yaml, options);
    sim->mirror.params.features |= shared_features(sim);
    OK(tg_sim_populate(sim, &why));
    return sim;
}

throng_sim *start_tailored(const char *yaml, throng_options options) {
    throng_sim *sim = begin(yaml, options);
    sim->mirror.backend->features.tailored = 1;
    OK(tg_sim_populate(sim, &why));
    return sim;
}

throng_sim *start(const char *yaml) {
    return start_with(yaml, present_options());
}

throng_sim *resume(const char *path, throng_options options) {
    throng_sim *sim = NULL;
    OK(throng_sim_load(path, &options, &sim, &why));
    sim->mirror.params.features |= shared_features(sim);
    OK(tg_sim_leave(sim, tg_roster_fit_buffers(&sim->mirror, &why)));
    return sim;
}

void step(throng_sim *sim, uint32_t ticks) {
    for (uint32_t i = 0; i < ticks; i++) {
        OK(throng_sim_step(sim, &why));
    }
}

uint64_t hash_of(throng_sim *sim) {
    uint64_t hash = 0;
    OK(throng_sim_hash(sim, &hash, &why));
    return hash;
}

size_t npc_count(throng_sim *sim) {
    const throng_npc *npcs;
    size_t count = 0;
    OK(throng_sim_read_npcs(sim, &npcs, &count, &why));
    return count;
}

throng_frame *frame_of(throng_sim *sim, throng_timing timing) {
    throng_frame *frame = NULL;
    OK(throng_sim_frame(sim, timing, &frame, &why));
    return frame;
}

throng_npc npc_of(throng_sim *sim, uint32_t id) {
    throng_npc npc = {0};
    OK(throng_frame_npc(frame_of(sim, THRONG_NOW), id, &npc, &why));
    return npc;
}

const char *state_of(throng_sim *sim, uint32_t id) {
    const throng_npc npc = npc_of(sim, id);
    const throng_sim_def *def = throng_sim_get_def(sim);
    return def->kinds[tg_def_find_kind(def, def->groups[npc.group].kind)].states[npc.state].name;
}

throng_group_summary summary_of(throng_sim *sim, uint32_t group) {
    const throng_group_summary *summary = NULL;
    OK(throng_sim_summary(sim, group, &summary, &why));
    return *summary;
}

double distance_between(throng_vec a, throng_vec b) {
    return hypot(hypot(a.x - b.x, a.y - b.y), a.z - b.z);
}

double distance_to(throng_sim *sim, uint32_t id, double x, double y) {
    return distance_between(npc_of(sim, id).position, (throng_vec){x, y, 0});
}

throng_place point_at(double x, double y) {
    return (throng_place){THRONG_PLACE_POINT, .point = {x, y, 0}};
}

throng_place place_named(const char *name) {
    return (throng_place){THRONG_PLACE_NAME, .name = name};
}

uint32_t step_until(throng_sim *sim, uint32_t id, const char *state, uint32_t most) {
    for (uint32_t i = 0; strcmp(state_of(sim, id), state) != 0; i++) {
        if (i == most) {
            fail_msg("NPC %u is in '%s' at tick %u, and not in '%s'", id, state_of(sim, id),
                     throng_sim_tick(sim), state);
        }
        step(sim, 1);
    }
    return throng_sim_tick(sim);
}

bool are_alike(throng_npc a, throng_npc b) {
    return a.id == b.id && a.group == b.group && a.state == b.state && a.arrived == b.arrived &&
           distance_between(a.position, b.position) == 0 && a.health == b.health &&
           distance_between(a.velocity, b.velocity) == 0 && a.heading == b.heading;
}

static bool are_equal(throng_group_summary a, throng_group_summary b) {
    return a.count == b.count && a.present == b.present && a.dead == b.dead && a.left == b.left &&
           a.arrived == b.arrived && a.stuck == b.stuck && a.mean_travel_s == b.mean_travel_s &&
           a.last_travel_s == b.last_travel_s && a.slips == b.slips &&
           a.mean_distance == b.mean_distance && a.plans == b.plans && a.expanded == b.expanded &&
           distance_between(a.stuck_at, b.stuck_at) == 0;
}

const char *difference_of(throng_sim *first, throng_sim *second) {
    static char message[256];
    tg_difference found;
    OK(tg_debug_compare(first, second, &found, &why));
    if (found.found) {
        (void)snprintf(message, sizeof message, "at tick %u, NPC %d has %s %d and %d", found.tick,
                       (int)found.id, found.field, (int)found.values[0], (int)found.values[1]);
        return message;
    }
    for (uint32_t group = 0; group < first->model.def->group_count; group++) {
        const throng_group_summary a = summary_of(first, group);
        const throng_group_summary b = summary_of(second, group);
        if (!are_equal(a, b)) {
            (void)snprintf(message, sizeof message,
                           "at tick %u, the summaries of group %u differ; %lld and %lld nodes",
                           found.tick, group, (long long)a.expanded, (long long)b.expanded);
            return message;
        }
    }
    return hash_of(first) == hash_of(second) ? NULL : "the hashes differ";
}

void assert_same(throng_sim *first, throng_sim *second) {
    const char *difference = difference_of(first, second);
    if (difference) {
        fail_msg("%s", difference);
    }
}

bool have_same_reports(throng_sim *first, throng_sim *second, throng_timing timing) {
    const throng_report *reports[2];
    size_t counts[2] = {0, 0};
    OK(throng_sim_reports(first, timing, &reports[0], &counts[0], &why));
    OK(throng_sim_reports(second, timing, &reports[1], &counts[1], &why));
    return counts[0] == counts[1] &&
           (!counts[0] || !memcmp(reports[0], reports[1], counts[0] * sizeof *reports[0]));
}

void step_alike(throng_sim *first, throng_sim *second, uint32_t ticks) {
    for (uint32_t tick = 0; tick < ticks; tick++) {
        step(first, 1);
        step(second, 1);
        assert_true(have_same_reports(first, second, THRONG_NOW));
        assert_same(first, second);
    }
}
