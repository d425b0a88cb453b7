#include "def/members.h"

#include "base/assert.h"
#include "def/events.h"
#include "rules/schema/behaviour.h"

_Static_assert(sizeof(throng_action) == sizeof(uint32_t), "enums are walked as uint32_t");

enum {
    MAX_OBSTACLES = 1 << 22,
    MAX_NAMED = 4096,
    MAX_EVENTS = 1 << 20,
    MAX_RULES = 255,
    MAX_WEIGHT = 100,
    MAX_EFFECTS = 64,
    MAX_SPEED = TG_MAX_STEP * TG_MAX_TICK_RATE
};

/* Each table below defines OF as the struct that it describes. A new row goes last, with the next
 * tag: snapshots and the fingerprints of sweeps depend on the order. */
#define MEMBER(number, kind, name, field)                                                          \
    .tag = (number), .type = TG_MEMBER_##kind, .key = (name), .offset = offsetof(OF, field)
#define RANGE(from, to) .low = (from), .high = (to)
#define ANY_VALUE RANGE(-THRONG_MOST_VALUE, THRONG_MOST_VALUE)
#define OR_VALUE(text) .value_offset = offsetof(OF, text)
#define ITEMS(of, count, most) .record = &(of), .count_offset = offsetof(OF, count), .high = (most)
#define RECORD(name)                                                                               \
    .size = sizeof(OF), .members = name##_members, .member_count = TG_COUNT_OF(name##_members)
#define DEFAULTS(name)                                                                             \
    static void default_##name(void *def) {                                                        \
        *(OF *)def = throng_default_##name();                                                      \
    }
#define DEF(name) RECORD(name), .set_defaults = default_##name, .noun = #name
#define NAMED_DEF(def) DEF(def), .name_offset = offsetof(OF, name)

static const tg_member text_members[] = {{.tag = 1, .type = TG_MEMBER_TEXT}};
const tg_record tg_text_record = {
    .size = sizeof(const char *), .members = text_members, .member_count = 1};

#define OF throng_vec
static const tg_member vec_members[] = {
    {MEMBER(1, NUMBER, NULL, x)},
    {MEMBER(2, NUMBER, NULL, y)},
    {MEMBER(3, NUMBER, NULL, z)},
};
const tg_record tg_vec_record = {RECORD(vec)};
#undef OF

#define OF throng_rect
static const tg_member rect_members[] = {
    {MEMBER(1, NUMBER, NULL, x)}, {MEMBER(2, NUMBER, NULL, y)}, {MEMBER(3, NUMBER, NULL, z)},
    {MEMBER(4, NUMBER, NULL, w)}, {MEMBER(5, NUMBER, NULL, h)}, {MEMBER(6, NUMBER, NULL, d)},
};
const tg_record tg_rect_record = {RECORD(rect)};
#undef OF

#define OF throng_circle
static const tg_member circle_members[] = {
    {MEMBER(1, NUMBER, NULL, x)},
    {MEMBER(2, NUMBER, NULL, y)},
    {MEMBER(3, NUMBER, NULL, z)},
    {MEMBER(4, NUMBER, NULL, radius)},
};
const tg_record tg_circle_record = {RECORD(circle)};
#undef OF

#define OF throng_place
static const tg_member place_members[] = {
    {MEMBER(1, WHOLE, NULL, type)},
    {MEMBER(2, RECORD, NULL, point), .record = &tg_vec_record, .only = THRONG_PLACE_POINT},
    {MEMBER(3, LIST, NULL, points), ITEMS(tg_vec_record, count, TG_MAX_NPCS),
     .only = THRONG_PLACE_POINTS},
    {MEMBER(4, RECORD, NULL, rect), .record = &tg_rect_record, .only = THRONG_PLACE_RECT},
    {MEMBER(5, TEXT, NULL, name), .only = THRONG_PLACE_NAME},
    {MEMBER(6, LIST, NULL, names), ITEMS(tg_text_record, count, MAX_NAMED),
     .only = THRONG_PLACE_NAMES},
    {MEMBER(7, TEXT, NULL, name), .only = THRONG_PLACE_RANDOM},
};
const tg_record tg_place_record = {RECORD(place)};
#undef OF

#define OF throng_zone_def
DEFAULTS(zone)
static const tg_member zone_members[] = {
    {MEMBER(1, TEXT, NULL, name)},
    {MEMBER(2, RECORD, NULL, rect), .record = &tg_rect_record},
    {MEMBER(3, NUMBER, NULL, cost)},
};
const tg_record tg_zone_record = {NAMED_DEF(zone)};
#undef OF

#define OF throng_cost_def
DEFAULTS(cost)
static const tg_member cost_members[] = {
    {MEMBER(1, TEXT, NULL, zone)},
    {MEMBER(2, NUMBER, NULL, cost)},
};
const tg_record tg_cost_record = {DEF(cost), .name_offset = offsetof(OF, zone)};
#undef OF

#define COSTS(number, key)                                                                         \
    MEMBER(number, LIST, key, costs), ITEMS(tg_cost_record, cost_count, MAX_NAMED)

#define OF throng_one_way_def
DEFAULTS(one_way)
static const tg_member one_way_members[] = {
    {MEMBER(1, TEXT, NULL, zone)},
    {MEMBER(2, NUMBER, NULL, heading)},
};
const tg_record tg_one_way_record = {DEF(one_way), .name_offset = offsetof(OF, zone)};
#undef OF

#define OF throng_link_def
DEFAULTS(link)
static const tg_member link_members[] = {
    {MEMBER(1, RECORD, "from", from), .record = &tg_vec_record},
    {MEMBER(2, RECORD, "to", to), .record = &tg_vec_record},
    {MEMBER(3, NUMBER, "time", time)},
    {MEMBER(4, FLAG, "one_way", one_way)},
};
const tg_record tg_link_record = {DEF(link)};
#undef OF

#define OF throng_layer_def
DEFAULTS(layer)
static const tg_member layer_members[] = {
    {MEMBER(1, TEXT, NULL, name)},
    {MEMBER(0, TEXT, NULL, file), .is_path = true},
    {MEMBER(0, WHOLE, NULL, width)},
    {MEMBER(0, WHOLE, NULL, height)},
    {MEMBER(0, IMAGE, NULL, pixels), .count_offset = offsetof(OF, width)},
    {MEMBER(2, NUMBER, "start", start), ANY_VALUE},
    {MEMBER(3, NUMBER, "rate", rate), ANY_VALUE},
    {MEMBER(4, NUMBER, "half_life", half_life), RANGE(0, TG_MAX_SECONDS)},
    {MEMBER(5, NUMBER, "spread", spread), RANGE(0, TG_MAX_SPREAD *TG_MAX_TICK_RATE)},
    {MEMBER(6, NUMBER, "min", min), ANY_VALUE},
    {MEMBER(7, NUMBER, "max", max), ANY_VALUE},
    {MEMBER(8, FLAG, NULL, living)},
};
const tg_record tg_layer_record = {NAMED_DEF(layer)};
#undef OF

static const char *const generator_names[] = {[THRONG_GENERATE_NONE] = "none",
                                              [THRONG_GENERATE_MAZE] = "maze",
                                              [THRONG_GENERATE_ROOMS] = "rooms",
                                              [THRONG_GENERATE_SCATTER] = "scatter",
                                              NULL};

/* A world can be made with no simulation, so throng_world_create checks its ranges. */
#define OF throng_world_def
DEFAULTS(world)
static const tg_member world_members[] = {
    {MEMBER(0, TEXT, "map", map), .is_path = true, .priority = 1},
    {MEMBER(0, TEXT, "collision", collision)},
    {MEMBER(0, WHOLE, "threshold", threshold)},
    {MEMBER(1, WHOLE, "size", width), .priority = 2},
    {MEMBER(2, WHOLE, NULL, height)},
    {MEMBER(3, WHOLE, NULL, depth)},
    {MEMBER(0, IMAGE, "cells", cells), .count_offset = offsetof(OF, width), .priority = 1},
    {MEMBER(0, WHOLE, "generate", generate), .choices = generator_names},
    {MEMBER(0, WHOLE, "seed", seed)},
    {MEMBER(0, WHOLE, "corridor", corridor)},
    {MEMBER(0, WHOLE, "room", room)},
    {MEMBER(0, NUMBER, "density", density)},
    {MEMBER(4, LIST, "walls", walls), ITEMS(tg_rect_record, wall_count, MAX_OBSTACLES)},
    {MEMBER(5, LIST, "circles", circles), ITEMS(tg_circle_record, circle_count, MAX_OBSTACLES)},
    {MEMBER(6, LIST, "zones", zones), ITEMS(tg_zone_record, zone_count, MAX_NAMED)},
    {MEMBER(7, LIST, "layers", layers), ITEMS(tg_layer_record, layer_count, MAX_NAMED)},
    {MEMBER(8, LIST, "one_way", one_way), ITEMS(tg_one_way_record, one_way_count, MAX_NAMED)},
    {MEMBER(9, LIST, "links", links), ITEMS(tg_link_record, link_count, TG_MAX_LINKS)},
};
const tg_record tg_world_record = {DEF(world)};
#undef OF

#define OF throng_global_def
DEFAULTS(global)
static const tg_member global_members[] = {
    {MEMBER(1, TEXT, NULL, name)},
    {MEMBER(2, NUMBER, NULL, start), ANY_VALUE},
};
const tg_record tg_global_record = {NAMED_DEF(global)};
#undef OF

#define OF throng_variable_def
DEFAULTS(variable)
static const tg_member variable_members[] = {
    {MEMBER(1, TEXT, NULL, name)},
    {MEMBER(2, NUMBER, "start", start), ANY_VALUE, OR_VALUE(start_value)},
    {MEMBER(3, TEXT, "start", start_value)},
    {MEMBER(4, NUMBER, "min", min), ANY_VALUE},
    {MEMBER(5, NUMBER, "max", max), ANY_VALUE},
};
const tg_record tg_variable_record = {NAMED_DEF(variable)};
#undef OF

#define OF throng_effect_def
DEFAULTS(effect)
static const tg_member effect_members[] = {
    {MEMBER(1, TEXT, NULL, name)},
    {MEMBER(2, TEXT, NULL, value)},
};
const tg_record tg_effect_record = {NAMED_DEF(effect)};
#undef OF

#define EFFECTS(number, key, field, count)                                                         \
    MEMBER(number, LIST, key, field), ITEMS(tg_effect_record, count, MAX_EFFECTS)

#define OF throng_sense_def
DEFAULTS(sense)
static const tg_member sense_members[] = {
    {MEMBER(1, TEXT, NULL, name)},
    {MEMBER(2, TEXT, "who", who), .adds_item = true},
    {MEMBER(3, TEXT, "state", state)},
    {MEMBER(4, TEXT, "when", when)},
    {MEMBER(5, NUMBER, "range", range), RANGE(0, TG_MAX_SIGHT)},
};
const tg_record tg_sense_record = {NAMED_DEF(sense)};
#undef OF

#define OF throng_weapon_def
DEFAULTS(weapon)
static const tg_member weapon_members[] = {
    {MEMBER(1, NUMBER, "damage", damage), ANY_VALUE, OR_VALUE(damage_value)},
    {MEMBER(2, NUMBER, "range", range), RANGE(0, TG_MAX_SIGHT)},
    {MEMBER(3, NUMBER, "cooldown", cooldown), RANGE(0, TG_MAX_SECONDS), OR_VALUE(cooldown_value)},
    {MEMBER(4, NUMBER, "self_damage", self_damage), RANGE(0, TG_MAX_HEALTH)},
    {MEMBER(5, TEXT, "damage", damage_value)},
    {MEMBER(6, TEXT, "cooldown", cooldown_value)},
    {MEMBER(7, NUMBER, "speed", speed), RANGE(0, MAX_SPEED)},
    {MEMBER(8, NUMBER, "splash", splash), RANGE(0, TG_MAX_RADIUS)},
    {MEMBER(9, NUMBER, "push", push), RANGE(0, MAX_SPEED)},
    {EFFECTS(10, "add", add, add_count)},
};
const tg_record tg_weapon_record = {DEF(weapon)};
#undef OF

#define OF throng_transition_def
DEFAULTS(transition)
static const tg_member transition_members[] = {
    {MEMBER(1, TEXT, "when", when)},     {MEMBER(2, TEXT, "to", to)},
    {EFFECTS(3, "set", set, set_count)}, {EFFECTS(4, "add", add, add_count)},
    {MEMBER(5, TEXT, "become", become)}, {MEMBER(6, TEXT, "spawn", spawn)},
};
const tg_record tg_transition_record = {DEF(transition)};
#undef OF

#define TRANSITIONS(number)                                                                        \
    MEMBER(number, LIST, "transitions", transitions),                                              \
        ITEMS(tg_transition_record, transition_count, MAX_RULES)

#define OF throng_state_def
DEFAULTS(state)
static const tg_member state_members[] = {
    {MEMBER(1, TEXT, NULL, name)},
    {MEMBER(2, WHOLE, "do", action), .choices = tg_action_names, .adds_item = true},
    {TRANSITIONS(3)},
    {MEMBER(4, NUMBER, "speed", speed), RANGE(0, 1), OR_VALUE(speed_value)},
    {MEMBER(5, RECORD, "goal", goal), .record = &tg_place_record},
    {MEMBER(6, TEXT, "target", target)},
    {MEMBER(7, TEXT, "signal", signal)},
    {MEMBER(8, NUMBER, "mass", mass), RANGE(0, TG_MAX_MASS)},
    {MEMBER(9, TEXT, "speed", speed_value)},
    {MEMBER(10, TEXT, "layer", layer)},
    {MEMBER(11, POINTER, "weapon", weapon), .record = &tg_weapon_record, .high = 1},
    {EFFECTS(12, "rates", rates, rate_count)},
    {MEMBER(13, WHOLE, "limit", limit)},
};
const tg_record tg_state_record = {NAMED_DEF(state)};
#undef OF

#define OF throng_kind_def
DEFAULTS(kind)
static const tg_member kind_members[] = {
    {MEMBER(1, TEXT, NULL, name)},
    {MEMBER(2, NUMBER, "radius", radius), RANGE(0.01, TG_MAX_RADIUS)},
    {MEMBER(3, NUMBER, "speed", speed), RANGE(0, MAX_SPEED)},
    {MEMBER(4, NUMBER, "min_speed", min_speed), RANGE(0, MAX_SPEED)},
    {MEMBER(5, NUMBER, "acceleration", acceleration), RANGE(0, 1000000)},
    {MEMBER(6, NUMBER, "health", health), RANGE(0.001, TG_MAX_HEALTH)},
    {MEMBER(7, NUMBER, "sight", sight), RANGE(0, TG_MAX_SIGHT)},
    {MEMBER(8, NUMBER, "fov", fov), RANGE(0, 360)},
    {MEMBER(9, FLAG, "obstacle", obstacle)},
    {MEMBER(10, FLAG, "fragile", fragile)},
    {MEMBER(11, NUMBER, "weapon.damage", weapon_damage), ANY_VALUE, OR_VALUE(weapon_damage_value)},
    {MEMBER(12, NUMBER, "weapon.range", weapon_range), RANGE(0, TG_MAX_SIGHT)},
    {MEMBER(13, NUMBER, "weapon.cooldown", weapon_cooldown), RANGE(0, TG_MAX_SECONDS),
     OR_VALUE(weapon_cooldown_value)},
    {MEMBER(14, NUMBER, "weapon.self_damage", weapon_self_damage), RANGE(0, TG_MAX_HEALTH)},
    {MEMBER(15, NUMBER, "flock.range", flock_range), RANGE(0, TG_MAX_SIGHT)},
    {MEMBER(16, NUMBER, "flock.separation", flock_separation), RANGE(0, MAX_WEIGHT)},
    {MEMBER(17, NUMBER, "flock.cohesion", flock_cohesion), RANGE(0, MAX_WEIGHT)},
    {MEMBER(18, NUMBER, "flock.alignment", flock_alignment), RANGE(0, MAX_WEIGHT)},
    {MEMBER(19, LIST, "states", states), ITEMS(tg_state_record, state_count, MAX_RULES),
     .adds_item = true},
    {MEMBER(20, TEXT, "initial", initial)},
    {TRANSITIONS(21)},
    {MEMBER(22, NUMBER, "mass", mass), RANGE(0, TG_MAX_MASS)},
    {MEMBER(23, NUMBER, "headway", headway), RANGE(0, 10)},
    {MEMBER(24, LIST, "vars", variables), ITEMS(tg_variable_record, variable_count, MOST_COLUMNS)},
    {EFFECTS(25, "rates", rates, rate_count)},
    {MEMBER(26, LIST, "senses", senses), ITEMS(tg_sense_record, sense_count, MOST_SENSES)},
    {EFFECTS(27, "weapon.add", weapon_add, weapon_add_count)},
    {MEMBER(28, TEXT, "weapon.damage", weapon_damage_value)},
    {MEMBER(29, TEXT, "weapon.cooldown", weapon_cooldown_value)},
    {MEMBER(30, NUMBER, "weapon.speed", weapon_speed), RANGE(0, MAX_SPEED)},
    {MEMBER(31, NUMBER, "weapon.splash", weapon_splash), RANGE(0, TG_MAX_RADIUS)},
    {MEMBER(32, NUMBER, "weapon.push", weapon_push), RANGE(0, MAX_SPEED)},
    {COSTS(33, "costs")},
};
const tg_record tg_kind_record = {NAMED_DEF(kind)};
#undef OF

const char *const tg_shape_names[] = {[THRONG_SHAPE_BLOCK] = "block",
                                      [THRONG_SHAPE_WEDGE] = "wedge",
                                      [THRONG_SHAPE_RING] = "ring",
                                      NULL};

#define OF throng_formation_def
DEFAULTS(formation)
static const tg_member formation_members[] = {
    {MEMBER(1, WHOLE, "shape", shape), .choices = tg_shape_names},
    {MEMBER(2, WHOLE, "columns", columns), RANGE(0, TG_MAX_NPCS)},
    {MEMBER(3, NUMBER, "spacing", spacing), RANGE(0, TG_MAX_SIGHT)},
};
const tg_record tg_formation_record = {DEF(formation)};
#undef OF

#define FORMATION(number)                                                                          \
    MEMBER(number, POINTER, "formation", formation), .record = &tg_formation_record, .high = 1

#define OF throng_order_def
DEFAULTS(order)
static const tg_member order_members[] = {
    {MEMBER(1, RECORD, "goal", goal), .record = &tg_place_record},
    {MEMBER(2, WHOLE, "target", target)},
    {MEMBER(3, FLAG, "queue", queue)},
    {MEMBER(4, FLAG, NULL, has_facing)},
    {MEMBER(5, NUMBER, "facing", facing), RANGE(-360, 360)},
    {FORMATION(6)},
};
const tg_record tg_order_record = {DEF(order)};
#undef OF

static const char *const cut_off_names[] = {
    [THRONG_CUT_OFF_WAIT] = "wait", [THRONG_CUT_OFF_APPROACH] = "approach", NULL};

#define OF throng_group_def
DEFAULTS(group)
static const tg_member group_members[] = {
    {MEMBER(1, TEXT, NULL, name)},
    {MEMBER(2, TEXT, "kind", kind), .adds_item = true},
    {MEMBER(3, WHOLE, "count", count), RANGE(0, TG_MAX_NPCS)},
    {MEMBER(4, TEXT, "team", team)},
    {MEMBER(5, RECORD, "spawn", spawn), .record = &tg_place_record},
    {MEMBER(6, FLAG, NULL, has_facing)},
    {MEMBER(7, NUMBER, "facing", facing), RANGE(-360, 360)},
    {MEMBER(8, RECORD, "goal", goal), .record = &tg_place_record},
    {MEMBER(9, LIST, "route", route), ITEMS(tg_vec_record, route_count, TG_MAX_ROUTE)},
    {MEMBER(10, WHOLE, "planner", planner), .choices = tg_planner_names},
    {MEMBER(11, WHOLE, "heuristic", heuristic), .choices = tg_heuristic_names},
    {MEMBER(12, WHOLE, "leaders", leaders), RANGE(0, TG_MAX_NPCS)},
    {MEMBER(13, WHOLE, "window.size", window_size), RANGE(3, TG_MAX_WINDOW)},
    {MEMBER(14, NUMBER, "window.cell", window_cell), RANGE(0, TG_MAX_SIGHT)},
    {MEMBER(15, NUMBER, "congestion", congestion), RANGE(0, 16)},
    {MEMBER(16, FLAG, NULL, has_congestion)},
    {COSTS(17, "costs")},
    {MEMBER(18, WHOLE, "if_cut_off", if_cut_off), .choices = cut_off_names},
    {FORMATION(19)},
};
const tg_record tg_group_record = {NAMED_DEF(group)};
#undef OF

#define OF throng_event_def
DEFAULTS(event)
static const tg_member event_members[] = {
    {MEMBER(1, NUMBER, "at", at), RANGE(0, TG_MAX_SECONDS)},
    {MEMBER(2, WHOLE, "type", type), .choices = tg_event_names, .is_verb = true},
    {MEMBER(3, RECORD, NULL, rect), .record = &tg_rect_record},
    {MEMBER(4, TEXT, NULL, name)},
    {MEMBER(5, WHOLE, "count", count), RANGE(0, TG_MAX_NPCS)},
    {MEMBER(6, RECORD, "to", to), .record = &tg_place_record},
    {MEMBER(7, NUMBER, "every", every), RANGE(0, TG_MAX_SECONDS)},
    {MEMBER(8, WHOLE, "times", times)},
    {MEMBER(9, LIST, NULL, groups), ITEMS(tg_text_record, group_count, TG_MAX_GROUPS)},
    {COSTS(10, NULL)},
    {FORMATION(11)},
    {MEMBER(12, FLAG, "queue", queue)},
    {MEMBER(13, FLAG, NULL, has_facing)},
    {MEMBER(14, NUMBER, "facing", facing), RANGE(-360, 360)},
};
const tg_record tg_event_record = {DEF(event)};
#undef OF

#define OF throng_sim_def
DEFAULTS(sim)
static const tg_member sim_members[] = {
    {MEMBER(1, WHOLE, "seed", seed)},
    {MEMBER(2, WHOLE, "tick_rate", tick_rate), RANGE(1, TG_MAX_TICK_RATE)},
    {MEMBER(3, WHOLE, "ticks", ticks)},
    {MEMBER(4, TEXT, "until", until)},
    {MEMBER(5, WHOLE, "capacity", capacity), RANGE(0, TG_MAX_NPCS)},
    {MEMBER(6, POINTER, "world", world), .record = &tg_world_record, .high = 1, .priority = 1},
    {MEMBER(7, LIST, "kinds", kinds), ITEMS(tg_kind_record, kind_count, TG_MAX_KINDS),
     .priority = 1},
    {MEMBER(8, LIST, "groups", groups), ITEMS(tg_group_record, group_count, TG_MAX_GROUPS),
     .priority = 1},
    {MEMBER(9, LIST, "events", events), ITEMS(tg_event_record, event_count, MAX_EVENTS),
     .priority = 1},
    {MEMBER(10, LIST, "globals", globals), ITEMS(tg_global_record, global_count, TG_MAX_GLOBALS)},
};
const tg_record tg_sim_record = {DEF(sim)};
#undef OF

char *tg_record_allocate(const tg_record *record, uint32_t count, tg_arena *arena) {
    char *items = tg_arena_allocate(arena, count, record->size);
    for (size_t i = 0; items && record->set_defaults && i < count; i++) {
        record->set_defaults(items + i * record->size);
    }
    return items;
}

const tg_member *tg_member_at(const tg_record *record, size_t offset) {
    const tg_member *member = record->members;
    while (member->offset != offset) {
        member++;
        TG_ASSERT(member < record->members + record->member_count);
    }
    return member;
}

size_t tg_member_size(const tg_member *member) {
    switch (member->type) {
    case TG_MEMBER_WHOLE:
        return sizeof(uint32_t);
    case TG_MEMBER_FLAG:
        return sizeof(bool);
    case TG_MEMBER_NUMBER:
        return sizeof(double);
    case TG_MEMBER_RECORD:
        return member->record->size;
    case TG_MEMBER_TEXT:
    case TG_MEMBER_IMAGE:
    case TG_MEMBER_POINTER:
    case TG_MEMBER_LIST:
        break;
    }
    return sizeof(void *);
}

void tg_member_set_items(const tg_member *member, void *record, const void *items, uint32_t count) {
    TG_ASSERT(member->type == TG_MEMBER_LIST || (member->type == TG_MEMBER_POINTER && count <= 1));
    tg_store_pointer(record, member->offset, count ? items : NULL);
    if (member->type == TG_MEMBER_LIST) {
        memcpy((char *)record + member->count_offset, &count, sizeof count);
    }
}
