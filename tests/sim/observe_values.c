/* Variables keep to their bounds, and transitions fill no state past its limit. */
#include "sim/observer.h"

static const char *check_variable(observer *o, throng_frame *frame, const char *name) {
    const throng_npc *npcs = NULL;
    size_t count = 0;
    OK(throng_frame_npcs(frame, &npcs, &count, &why));
    double *values = tg_allocate(count, sizeof *values);
    OK(throng_frame_variable(frame, name, NULL, count, values, &why));
    const char *fault = NULL;
    for (size_t i = 0; i < count && !fault; i++) {
        const throng_kind_def *kind = o->now.npcs.items[npcs[i].id].kind;
        const int32_t column = tg_kind_find_variable(kind, name);
        if (column < 0 ? !isnan(values[i])
                       : !(values[i] >= kind->variables[column].min &&
                           values[i] <= kind->variables[column].max)) {
            fault = fault_of("var.%s of NPC %u is %g", name, npcs[i].id, values[i]);
        }
    }
    free(values);
    return fault;
}

static bool is_in(const sample *npc, const throng_kind_def *kind, uint32_t state) {
    return npc->present && npc->kind == kind && npc->state == state;
}

static const char *check_limit(observer *o, const throng_kind_def *kind, uint32_t state) {
    uint32_t before = 0;
    uint32_t entered = 0;
    for (size_t id = 0; id < o->now.npcs.count; id++) {
        const bool was = is_in(&o->before.npcs.items[id], kind, state);
        before += was;
        entered += !was && is_in(&o->now.npcs.items[id], kind, state);
    }
    const uint32_t limit = kind->states[state].limit;
    o->evidence->full_states += entered && before + entered == limit;
    return entered && before + entered > limit
               ? fault_of("%u join the %u in s%u of %s", entered, before, state, kind->name)
               : NULL;
}

const char *check_values(observer *o) {
    const throng_sim_def *def = o->sim->model.def;
    const char *fault = NULL;
    for (uint32_t i = 0; i < throng_sim_variable_count(o->sim) && !fault; i++) {
        fault =
            check_variable(o, frame_of(o->sim, THRONG_NOW), throng_sim_variable_name(o->sim, i));
    }
    for (const throng_kind_def *kind = def->kinds; kind < def->kinds + def->kind_count; kind++) {
        for (uint32_t state = 0; state < kind->state_count && !fault; state++) {
            fault =
                kind->states[state].limit == THRONG_NO_LIMIT ? NULL : check_limit(o, kind, state);
        }
    }
    return fault;
}
