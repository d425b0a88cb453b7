/* The `kinds` of a scenario, with their state machines. */
#include "base/text.h"
#include "def/def.h"
#include "scenario/reader.h"

static throng_status check_condition(const tg_value *item) {
    double number = 0;
    if (item->index && tg_node_number(item->node, &number)) {
        return tg_fail_on_comma(item, item->parent->node->entries[item->index - 1].value);
    }
    return *item->node->text ? THRONG_OK
                             : TG_FAIL_EXPECTED(item, "a condition, such as 'health <= 0'");
}

static throng_status read_conditions(const tg_value *value, void *out) {
    static const char separator[] = ", ";
    const tg_node *node = value->node;
    if (node->type == TG_NODE_SCALAR && *node->text) {
        return tg_read_name(value, out);
    }
    if (node->type != TG_NODE_LIST || !node->count) {
        return TG_FAIL_EXPECTED(value, "a condition such as 'health <= 0', or a list of them");
    }
    size_t size = 0;
    for (uint32_t i = 0; i < node->count; i++) {
        const tg_value item = tg_value_item(value, i);
        TG_TRY(check_condition(&item));
        size += strlen(item.node->text) + sizeof separator;
    }
    char *end = tg_arena_allocate(value->reader->arena, size, 1);
    if (!end) {
        return TG_FAIL_READER_MEMORY(value);
    }
    *(const char **)out = end;
    for (uint32_t i = 0; i < node->count; i++) {
        const char *parts[] = {i ? separator : "", node->entries[i].value->text};
        for (size_t j = 0; j < TG_COUNT_OF(parts); j++) {
            const size_t length = strlen(parts[j]);
            memcpy(end, parts[j], length + 1);
            end += length;
        }
    }
    return THRONG_OK;
}

static throng_status read_transition(const tg_value *value, void *out) {
    static const tg_field fields[] = {
        {"when", read_conditions, offsetof(throng_transition_def, when)},
        {"to", tg_read_name, offsetof(throng_transition_def, to)},
        {0}};
    throng_transition_def *transition = out;
    *transition = throng_default_transition();
    TG_TRY(tg_read_fields(value, fields, transition));
    if (!transition->when || !transition->to) {
        return TG_FAIL_VALUE(value, "needs '%s', as in {when: health <= 0, to: dead}",
                             transition->when ? "to" : "when");
    }
    return THRONG_OK;
}

static const tg_items transitions = {TG_NODE_LIST, "a list of {when, to}",
                                     sizeof(throng_transition_def), read_transition, NULL};

static throng_status read_state_transitions(const tg_value *value, void *out) {
    throng_state_def *state = out;
    return tg_read_items(value, &transitions, (void *)&state->transitions,
                         &state->transition_count);
}

static throng_status read_kind_transitions(const tg_value *value, void *out) {
    throng_kind_def *kind = out;
    return tg_read_items(value, &transitions, (void *)&kind->transitions, &kind->transition_count);
}

static throng_status read_action(const tg_value *value, void *out) {
    return tg_read_choice(value, tg_action_names, out);
}

static throng_status read_state(const tg_value *value, void *out) {
    static const tg_field fields[] = {{"do", read_action, offsetof(throng_state_def, action)},
                                      {"transitions", read_state_transitions, 0},
                                      {"speed", tg_read_number, offsetof(throng_state_def, speed)},
                                      {"goal", tg_read_place, offsetof(throng_state_def, goal)},
                                      {"target", tg_read_name, offsetof(throng_state_def, target)},
                                      {"signal", tg_read_name, offsetof(throng_state_def, signal)},
                                      {0}};
    throng_state_def *state = out;
    *state = throng_default_state();
    state->name = value->key->text;
    return tg_read_fields(value, fields, state);
}

static throng_status read_states(const tg_value *value, void *out) {
    static const tg_items items = {TG_NODE_MAP, "a map of names to states",
                                   sizeof(throng_state_def), read_state, "do"};
    throng_kind_def *kind = out;
    return tg_read_items(value, &items, (void *)&kind->states, &kind->state_count);
}

#define AT(member) offsetof(throng_kind_def, member)

static throng_status read_weapon(const tg_value *value, throng_kind_def *kind) {
    static const tg_field fields[] = {{"damage", tg_read_number, AT(weapon_damage)},
                                      {"range", tg_read_number, AT(weapon_range)},
                                      {"cooldown", tg_read_number, AT(weapon_cooldown)},
                                      {"self_damage", tg_read_number, AT(weapon_self_damage)},
                                      {0}};
    kind->weapon_damage = 1;
    kind->weapon_range = kind->sight;
    return tg_read_fields(value, fields, kind);
}

static throng_status read_flock(const tg_value *value, throng_kind_def *kind) {
    static const tg_field fields[] = {{"range", tg_read_number, AT(flock_range)},
                                      {"separation", tg_read_number, AT(flock_separation)},
                                      {"cohesion", tg_read_number, AT(flock_cohesion)},
                                      {"alignment", tg_read_number, AT(flock_alignment)},
                                      {0}};
    const double radii_in_range = 10;
    kind->flock_range = radii_in_range * kind->radius;
    return tg_read_fields(value, fields, kind);
}

static const tg_field kind_fields[] = {{"radius", tg_read_number, AT(radius)},
                                       {"speed", tg_read_number, AT(speed)},
                                       {"min_speed", tg_read_number, AT(min_speed)},
                                       {"acceleration", tg_read_number, AT(acceleration)},
                                       {"health", tg_read_number, AT(health)},
                                       {"sight", tg_read_number, AT(sight)},
                                       {"fov", tg_read_number, AT(fov)},
                                       {"obstacle", tg_read_flag, AT(obstacle)},
                                       {"fragile", tg_read_flag, AT(fragile)},
                                       {"weapon", NULL, 0},
                                       {"flock", NULL, 0},
                                       {"states", read_states, 0},
                                       {"initial", tg_read_name, AT(initial)},
                                       {"transitions", read_kind_transitions, 0},
                                       {0}};

static throng_status read_kind(const tg_value *value, void *out) {
    throng_kind_def *kind = out;
    *kind = throng_default_kind();
    kind->name = value->key->text;
    TG_TRY(tg_read_fields(value, kind_fields, kind));
    /* Last, since their defaults follow from the other keys. */
    tg_value part;
    if (tg_value_find(value, "weapon", &part)) {
        TG_TRY(read_weapon(&part, kind));
    }
    return tg_value_find(value, "flock", &part) ? read_flock(&part, kind) : THRONG_OK;
}

throng_status tg_read_kinds(const tg_value *value, void *out) {
    static const tg_items items = {TG_NODE_MAP, "a map of names to kinds", sizeof(throng_kind_def),
                                   read_kind, "states"};
    throng_sim_def *def = out;
    return tg_read_items(value, &items, (void *)&def->kinds, &def->kind_count);
}
