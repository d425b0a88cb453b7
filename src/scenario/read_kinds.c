/* The `kinds` of a scenario, with their state machines. */
#include "base/text.h"
#include "scenario/reader.h"

static throng_status check_condition(const tg_value *item) {
    double number = 0;
    if (item->index && tg_node_number(item->node, &number)) {
        return tg_fail_on_comma(item, item->parent->node->entries[item->index - 1].value);
    }
    return *item->node->text ? THRONG_OK
                             : TG_FAIL_EXPECTED(item, "a condition, such as 'health <= 0'");
}

static throng_status read_conditions(const tg_value *value, const char **when) {
    static const char separator[] = TG_CONDITION_SEPARATOR;
    const tg_node *node = value->node;
    if (node->type == TG_NODE_SCALAR && *node->text) {
        return tg_read_name(value, (void *)when);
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
    *when = end;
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

static throng_status read_transition_when(const tg_value *value, void *out) {
    return read_conditions(value, &((throng_transition_def *)out)->when);
}

throng_status tg_read_transition(const tg_value *value, void *out) {
    static const tg_syntax syntax = {
        &tg_transition_record,
        .special = {{offsetof(throng_transition_def, when), read_transition_when}}};
    const throng_transition_def *transition = out;
    TG_TRY(tg_read_keys(value, &syntax, out));
    return transition->when
               ? THRONG_OK
               : TG_FAIL_VALUE(value, "needs '%s', as in {when: health <= 0, to: dead}",
                               TG_KEY_OF(transition, when));
}

static throng_status read_sense_when(const tg_value *value, void *out) {
    return read_conditions(value, &((throng_sense_def *)out)->when);
}

throng_status tg_read_sense(const tg_value *value, void *out) {
    static const tg_syntax syntax = {
        &tg_sense_record, .special = {{offsetof(throng_sense_def, when), read_sense_when}}};
    return tg_read_keys(value, &syntax, out);
}

throng_status tg_read_global(const tg_value *value, void *out) {
    return tg_read_member(value, TG_MEMBER_OF(global, start), out);
}

throng_status tg_read_variable(const tg_value *value, void *out) {
    return value->node->type == TG_NODE_MAP
               ? tg_read_keys(value, &(tg_syntax){.record = &tg_variable_record}, out)
               : tg_read_member(value, TG_MEMBER_OF(variable, start), out);
}

throng_status tg_read_effect(const tg_value *value, void *out) {
    return tg_read_value(value, (void *)&((throng_effect_def *)out)->value);
}

static throng_status read_headway(const tg_value *value, void *out) {
    throng_kind_def *kind = out;
    if (tg_same_ignoring_case(value->node->text, "people")) {
        kind->headway = THRONG_HEADWAY_PEOPLE;
        return THRONG_OK;
    }
    return !*value->node->text || tg_is_digit(*value->node->text) ||
                   tg_node_number(value->node, &kind->headway)
               ? tg_read_number(value, &kind->headway)
               : (throng_status)TG_FAIL_EXPECTED(value, "a number of seconds, or 'people'");
}

/* The weapon and the flock are read last, since their defaults follow from the other keys. */
throng_status tg_read_kind(const tg_value *value, void *out) {
    static const tg_syntax syntax = {
        &tg_kind_record, .special = {{offsetof(throng_kind_def, weapon_damage), NULL},
                                     {offsetof(throng_kind_def, flock_range), NULL},
                                     {offsetof(throng_kind_def, headway), read_headway}}};
    throng_kind_def *kind = out;
    TG_TRY(tg_read_keys(value, &syntax, kind));
    tg_value section;
    if (tg_value_find(value, TG_KEY_OF(kind, weapon_damage), &section)) {
        kind->weapon_damage = 1;
        kind->weapon_range = kind->sight;
        TG_TRY(tg_read_section(&section, &syntax, TG_KEY_OF(kind, weapon_damage), kind));
    }
    if (tg_value_find(value, TG_KEY_OF(kind, flock_range), &section)) {
        const double radii_in_range = 10;
        kind->flock_range = radii_in_range * kind->radius;
        TG_TRY(tg_read_section(&section, &syntax, TG_KEY_OF(kind, flock_range), kind));
    }
    return THRONG_OK;
}
