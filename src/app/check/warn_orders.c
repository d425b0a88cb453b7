/* Warns of orders that will move nobody. */
#include "app/check/linter.h"

tg_group_set tg_ordered_groups(const throng_sim_def *def) {
    tg_group_set ordered = {{0}};
    for (uint32_t i = 0; i < def->event_count; i++) {
        const throng_event_def *event = &def->events[i];
        for (uint32_t j = 0; event->type == THRONG_EVENT_ORDER && j < event->group_count; j++) {
            tg_set_add(&ordered, tg_walker_of((uint32_t)tg_def_find_group(def, event->groups[j])));
        }
    }
    return ordered;
}

static bool can_follow(const throng_kind_def *kind) {
    for (uint32_t i = 0; i < kind->state_count; i++) {
        if (tg_state_does(&kind->states[i], ACTION_TRAVELS) && !kind->states[i].goal.type) {
            return true;
        }
    }
    return false;
}

static void lint_order(tg_linter *l, uint32_t event, uint32_t group, tg_group_set *warned) {
    const throng_kind_def *kind = tg_def_kind_of(l->def, group);
    if (tg_set_has(warned, tg_walker_of(group)) || (kind->speed > 0 && can_follow(kind))) {
        return;
    }
    tg_set_add(warned, tg_walker_of(group));
    tg_warn(l, tg_def_key(l->def, &l->def->events[event].groups),
            "group '%s' cannot follow this order, since kind '%s' has %s",
            l->def->groups[group].name, kind->name,
            kind->speed > 0 ? "no state that does `goto` or `patrol` without a goal of its own"
                            : "no speed");
}

void tg_lint_orders(tg_linter *l) {
    tg_group_set warned = {{0}};
    for (uint32_t i = 0; i < l->def->event_count; i++) {
        const throng_event_def *event = &l->def->events[i];
        for (uint32_t j = 0; event->type == THRONG_EVENT_ORDER && j < event->group_count; j++) {
            lint_order(l, i, (uint32_t)tg_def_find_group(l->def, event->groups[j]), &warned);
        }
    }
}
