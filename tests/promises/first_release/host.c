/* A host that was built with release 0.1.0, on today's library. It makes every call of that header.
 * Usage: host every_key.yaml every_key.throng */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "throng.h"

static throng_error why;

static void check(bool holds, const char *claim, int line) {
    if (!holds) {
        (void)fprintf(stderr, "line %d: %s fails. The last error: %s\n", line, claim, why.message);
        exit(EXIT_FAILURE);
    }
}

#define CHECK(claim) check(claim, #claim, __LINE__)
#define OK(call) check((call) == THRONG_OK, #call, __LINE__)
#define NAMED(text, name) CHECK(strcmp(text, name) == 0)

/* Such a host may have anything in the padding after its last member, and past that. */
#define SOIL(def, last)                                                                            \
    memset((char *)(&(def).last + 1), 0xFF,                                                        \
           (size_t)((char *)(&(def) + 1) - (char *)(&(def).last + 1)))

static uint64_t hash_after(throng_sim *sim, uint32_t ticks) {
    uint64_t hash = 0;
    while (ticks--) {
        OK(throng_sim_step(sim, &why));
    }
    OK(throng_sim_wait(sim, &why));
    OK(throng_sim_hash(sim, &hash, &why));
    return hash;
}

static void read_every_key(const throng_sim_def *def) {
    const throng_kind_def *tank = &def->kinds[0];
    CHECK(def->size == sizeof *def && def->world->size == sizeof *def->world);
    CHECK(def->world->layers[0].size == sizeof *def->world->layers);
    NAMED(def->world->zones[1].name, "mud");
    NAMED(def->kinds[1].name, "rock");
    NAMED(tank->states[2].name, "attack");
    NAMED(tank->states[1].transitions[1].when, "layer.danger > 100");
    NAMED(def->groups[2].name, "rocks");
    CHECK(def->events[4].every == 2.5 && def->events[4].times == 4);
}

static void use_files(const char *yaml, const char *snapshot) {
    throng_scenario *scenario;
    throng_sim *sim;
    OK(throng_scenario_load(yaml, (const char *[]){"seed=8"}, 1, &scenario, &why));
    read_every_key(throng_scenario_def(scenario));
    throng_sim_def changed = *throng_scenario_def(scenario);
    changed.tick_rate = 0;
    CHECK(throng_sim_create(&changed, NULL, &sim, &why) == THRONG_ERROR_INPUT);
    throng_scenario_locate(scenario, &why);
    CHECK(strstr(why.message, "every_key.yaml:3:") != NULL);
    changed.tick_rate = 20;
    OK(throng_sim_create(&changed, NULL, &sim, &why));
    throng_scenario_destroy(scenario);
    read_every_key(throng_sim_get_def(sim));
    CHECK(throng_sim_get_def(sim)->seed == 8 && throng_sim_get_def(sim)->tick_rate == 20);
    throng_sim_destroy(sim);

    OK(throng_sim_load(snapshot, NULL, &sim, &why));
    read_every_key(throng_sim_get_def(sim));
    CHECK(throng_sim_tick(sim) == 100 && throng_sim_signal(sim, "alarm"));
    (void)hash_after(sim, 30);
    CHECK(!throng_sim_signal(sim, "alarm"));
    throng_sim_destroy(sim);
}

/* Its rate is a key that this host has never heard of. */
static void pass_on_a_later_scenario(void) {
    static const char yaml[] =
        "{world: {size: [8, 8]}, kinds: {k: {health: 9, rates: {health: -1}}},"
        " groups: {g: {kind: k}}}";
    throng_scenario *scenario;
    throng_sim *sim;
    const throng_npc *npcs;
    size_t count;
    OK(throng_scenario_parse(yaml, sizeof yaml - 1, NULL, NULL, 0, &scenario, &why));
    OK(throng_sim_create(throng_scenario_def(scenario), NULL, &sim, &why));
    (void)hash_after(sim, 60);
    OK(throng_sim_read_npcs(sim, &npcs, &count, &why));
    CHECK(count == 1 && fabs(npcs[0].health - 8) < 0.1);
    throng_sim_destroy(sim);
    throng_scenario_destroy(scenario);
}

static throng_world_def make_world(void) {
    static const throng_rect wall = {.x = 8, .w = 1, .h = 12};
    static const uint8_t grey = 9;
    static throng_zone_def zones[2];
    static throng_layer_def layers[2];
    for (int i = 0; i < 2; i++) {
        zones[i] = throng_default_zone();
        zones[i].name = i ? "east" : "west";
        zones[i].rect = (throng_rect){.x = 1 + 10 * i, .y = 1, .w = 4, .h = 4};
        layers[i] = throng_default_layer();
        layers[i].name = i ? "heat" : "damp";
        layers[i].pixels = &grey;
        layers[i].width = layers[i].height = 1;
    }
    throng_world_def world = throng_default_world();
    world.width = world.height = 16;
    world.walls = &wall;
    world.zones = zones;
    world.layers = layers;
    world.wall_count = 1;
    world.zone_count = world.layer_count = 2;
    SOIL(world, layer_count);
    return world;
}

static void plan(void) {
    const throng_world_def def = make_world();
    const throng_planner_def choice = throng_default_planner();
    const throng_stage_edge edges[] = {{0, 1, 2}, {1, 2, 3}, {0, 2, 9}};
    throng_world *world;
    throng_planner *planner;
    const throng_path *path;
    double cost;
    OK(throng_world_create(&def, &world, &why));
    CHECK(throng_world_size(world).x == 16 && throng_world_is_blocked(world, 8, 0));
    OK(throng_planner_create(world, &choice, &planner, &why));
    OK(throng_world_set_blocked(world, def.walls[0], false, &why));
    OK(throng_planner_find(planner, (throng_vec){2.5, 2.5, 0}, (throng_vec){12.5, 2.5, 0}, &path,
                           &why));
    CHECK(path->status == THRONG_PATH_OK && path->length == 10 && path->cost == 10);
    OK(throng_solve_stages(edges, 3, 0, 2, NULL, NULL, &cost, &why));
    CHECK(cost == 5);
    throng_planner_destroy(planner);
    throng_world_destroy(world);
}

static throng_kind_def make_ant(void) {
    static throng_transition_def rules[2];
    static throng_state_def states[2];
    for (int i = 0; i < 2; i++) {
        rules[i] = throng_default_transition();
        rules[i].when = i ? "arrived" : "signal stop, layer.heat > 100";
        rules[i].to = "rest";
        states[i] = throng_default_state();
        states[i].name = i ? "rest" : "walk";
    }
    states[0].action = THRONG_DO_GOTO;
    states[0].transitions = rules;
    states[0].transition_count = 2;
    throng_kind_def ant = throng_default_kind();
    ant.name = "ant";
    ant.speed = 8;
    ant.health = 5;
    ant.states = states;
    ant.state_count = 2;
    SOIL(ant, transition_count);
    return ant;
}

static throng_sim *build(void) {
    const throng_world_def world = make_world();
    const throng_kind_def ant = make_ant();
    throng_group_def groups[2];
    throng_event_def events[2];
    for (uint32_t i = 0; i < 2; i++) {
        groups[i] = throng_default_group();
        groups[i].name = i ? "late" : "early";
        groups[i].kind = "ant";
        groups[i].count = i ? 0 : 3;
        groups[i].spawn = (throng_place){.type = THRONG_PLACE_NAME, .name = "west"};
        groups[i].goal = (throng_place){.type = THRONG_PLACE_NAME, .name = "east"};
        events[i] = throng_default_event();
        events[i].at = 0.1 * (i + 1);
        events[i].type = THRONG_EVENT_SPAWN;
        events[i].name = "late";
        SOIL(events[i], times);
    }
    throng_sim_def def = throng_default_sim();
    def.world = &world;
    def.kinds = &ant;
    def.groups = groups;
    def.events = events;
    def.kind_count = 1;
    def.group_count = def.event_count = 2;
    SOIL(def, event_count);
    throng_options options = throng_default_options();
    options.delayed_reads = true;
    SOIL(options, delayed_reads);
    throng_sim *sim;
    OK(throng_sim_create(&def, &options, &sim, &why));
    return sim;
}

static void watch(throng_sim *sim) {
    const throng_report *reports;
    const throng_group_summary *summary;
    const throng_npc *npcs;
    throng_frame *frame;
    size_t count;
    uint32_t arrived = 0;
    while (throng_sim_tick(sim) < 400 && !throng_sim_ended(sim)) {
        OK(throng_sim_step(sim, &why));
        OK(throng_sim_reports(sim, THRONG_DELAYED, &reports, &count, &why));
        for (size_t i = 0; i < count; i++) {
            CHECK(reports[i].tick + 2 == throng_sim_tick(sim));
            arrived |= (uint32_t)(reports[i].type == THRONG_REPORT_ARRIVED) << reports[i].id;
        }
    }
    CHECK(arrived == 0x1F);
    OK(throng_sim_summary(sim, 1, &summary, &why));
    CHECK(summary->count == 2 && summary->arrived == 2 && summary->states[1] == 2);
    OK(throng_sim_frame(sim, THRONG_DELAYED, &frame, &why));
    CHECK(throng_frame_tick(frame) == 398 && throng_frame_hash(frame) != 0);
    OK(throng_frame_npcs(frame, &npcs, &count, &why));
    CHECK(count == 5 && npcs[4].id == 4 && npcs[4].state == 1 && npcs[4].health == 5);
    OK(throng_frame_near(frame, (throng_circle){13, 3, 0, 5}, &npcs, &count, &why));
    CHECK(count == 5);
}

static void command(throng_sim *sim) {
    const throng_rect cell = {.x = 1, .y = 14, .w = 1, .h = 1};
    const throng_kind_def ant = make_ant();
    throng_frame *frame;
    throng_npc npc;
    uint32_t id;
    size_t count;
    OK(throng_sim_spawn(sim, 1, 2, NULL, &id, &why));
    OK(throng_sim_remove(sim, (uint32_t[]){id + 1}, 1, &why));
    OK(throng_sim_order_chase(sim, &id, 1, 0, &why));
    OK(throng_sim_order(sim, &id, 1, NULL, &why));
    OK(throng_sim_place(sim, id, (throng_vec){4, 9, 0}, &why));
    OK(throng_sim_drive(sim, id, &(throng_vec){0, 0, 0}, &why));
    OK(throng_sim_damage(sim, id, 2, &why));
    OK(throng_sim_set_blocked(sim, cell, true, &why));
    OK(throng_sim_set_layer(sim, "heat", (throng_rect){.x = 4, .y = 9, .w = 1, .h = 1},
                            &(uint8_t){200}, &why));
    OK(throng_sim_set_signal(sim, "stop", true, &why));
    OK(throng_sim_replace_states(sim, &ant, 1, &why));
    (void)hash_after(sim, 3);
    OK(throng_sim_frame(sim, THRONG_NOW, &frame, &why));
    OK(throng_frame_npc(frame, id, &npc, &why));
    CHECK(npc.health == 3 && npc.state == 1 && npc.position.y == 9);
    CHECK(throng_frame_npc(frame, id + 1, &npc, &why) == THRONG_ERROR_STALE);
    NAMED(throng_sim_get_def(sim)->kinds[0].states[1].name, "rest");
    CHECK(throng_world_is_blocked(throng_sim_world(sim), 1, 14));
    CHECK(strncmp(throng_sim_renderer(sim), "CPU", 3) == 0);
    CHECK(throng_sim_gl_instances(sim, &id, &count, &why) == THRONG_ERROR_INPUT);
}

static void save_and_load(throng_sim *sim) {
    static const char path[] = "first_release_host.throng";
    throng_sim *loaded;
    OK(throng_sim_save(sim, path, &why));
    OK(throng_sim_load(path, NULL, &loaded, &why));
    CHECK(remove(path) == 0 && hash_after(sim, 10) == hash_after(loaded, 10));
    throng_sim_destroy(loaded);
}

int main(int argc, char **argv) {
    NAMED(THRONG_VERSION, "0.1.0");
    CHECK(argc == 3);
    use_files(argv[1], argv[2]);
    pass_on_a_later_scenario();
    plan();
    throng_sim *sim = build();
    watch(sim);
    command(sim);
    save_and_load(sim);
    throng_sim_destroy(sim);
    return 0;
}
