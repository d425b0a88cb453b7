#include "support/sample.h"

#include "support/test.h"

throng_transition_def sample_transition(const char *when, const char *to) {
    throng_transition_def transition = throng_default_transition();
    transition.when = when;
    transition.to = to;
    return transition;
}

static void make_world(sample *s) {
    s->wall = (throng_rect){.x = 10, .y = 0, .w = 1, .h = 12};
    s->circle = (throng_circle){.x = 20, .y = 20, .radius = 1.5};
    s->zones[0] = s->zones[1] = throng_default_zone();
    s->zones[0].name = "exit";
    s->zones[0].rect = (throng_rect){.x = 38, .w = 2, .h = 30};
    s->zones[1].name = "the, yard";
    s->zones[1].rect = (throng_rect){.w = 4, .h = 4};
    memcpy(s->pixels, (uint8_t[]){0, 80, 160, 255}, sizeof s->pixels);
    s->layer = throng_default_layer();
    s->layer.name = "food";
    s->layer.pixels = s->pixels;
    s->layer.width = s->layer.height = 2;
    s->world = throng_default_world();
    s->world.width = 40;
    s->world.height = 30;
    s->world.walls = &s->wall;
    s->world.circles = &s->circle;
    s->world.layers = &s->layer;
    s->world.wall_count = s->world.circle_count = s->world.layer_count = 1;
    s->world.zones = s->zones;
    s->world.zone_count = 2;
}

static void make_kinds(sample *s) {
    static const char *const NAMES[] = {"patrol", "attack", "dead"};
    static const throng_action ACTIONS[] = {THRONG_DO_PATROL, THRONG_DO_ATTACK, THRONG_DO_DIE};
    for (size_t i = 0; i < 3; i++) {
        s->states[i] = throng_default_state();
        s->states[i].name = NAMES[i];
        s->states[i].action = ACTIONS[i];
    }
    s->patrol[0] = s->attack[0] = sample_transition("health <= 0", "dead");
    s->patrol[1] = sample_transition("enemy_distance < 8", "attack");
    s->attack[1] = sample_transition("enemy_distance >= 8", "patrol");
    s->states[0].transitions = s->patrol;
    s->states[1].transitions = s->attack;
    s->states[0].transition_count = s->states[1].transition_count = 2;
    s->kinds[0] = s->kinds[1] = throng_default_kind();
    s->kinds[0].name = "tank";
    s->kinds[0].sight = 8;
    s->kinds[0].weapon_damage = 1;
    s->kinds[0].weapon_range = 6;
    s->kinds[0].states = s->states;
    s->kinds[0].state_count = 3;
    s->kinds[1].name = "rock";
    s->kinds[1].obstacle = true;
}

static void make_groups(sample *s) {
    s->route[0] = (throng_vec){.x = 2, .y = 2};
    s->route[1] = (throng_vec){.x = 30.25, .y = 20};
    s->goals[0] = "exit";
    s->goals[1] = "the, yard";
    s->groups[0] = s->groups[1] = throng_default_group();
    s->groups[0].kind = s->groups[1].kind = "tank";
    s->groups[0].name = s->groups[0].team = "red";
    s->groups[0].route = s->route;
    s->groups[0].route_count = 2;
    s->groups[0].spawn = (throng_place){THRONG_PLACE_RECT, .rect = {.x = 1, .w = 5, .h = 5}};
    s->groups[1].name = s->groups[1].team = "blue";
    s->groups[1].goal = (throng_place){THRONG_PLACE_NAMES, .count = 2, .names = s->goals};
    s->events[0] = s->events[1] = s->events[2] = throng_default_event();
    s->events[0].rect = (throng_rect){.x = 5, .y = 5, .w = 2, .h = 2};
    s->events[1].type = THRONG_EVENT_SIGNAL;
    s->events[1].name = "alarm";
    s->events[2].type = THRONG_EVENT_SPAWN;
    s->events[2].name = "red";
}

void sample_make(sample *s) {
    make_world(s);
    make_kinds(s);
    make_groups(s);
    s->sim = throng_default_sim();
    s->sim.world = &s->world;
    s->sim.kinds = s->kinds;
    s->sim.groups = s->groups;
    s->sim.kind_count = s->sim.group_count = 2;
    s->sim.events = s->events;
    s->sim.event_count = 3;
}

void assert_refused_at(throng_status status, const throng_error *error, const char *key,
                       const char *words) {
    if (status != THRONG_ERROR_INPUT || strcmp(error->key, key) != 0 ||
        !strstr(error->message, words)) {
        fail_msg("wanted '%s' at %s, but got status %d, '%s' at %s", words, key, status,
                 error->message, error->key);
    }
}
