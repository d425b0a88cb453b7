/* Replacing state machines while the simulation runs. */
#include "def/names.h"
#include "sim/sim.h"

/* A definition with its FSM: the new one, and after the exchange the old. */
typedef struct replacement {
    tg_arena arena;
    throng_sim_def *def;
    tg_fsm fsm;
    uint8_t states[TG_MAX_ROWS]; /* for each old row, the new state of its kind */
    bool kept[TG_MAX_ROWS];      /* whether that has the same name */
} replacement;

static throng_status prepare(const throng_sim *sim, const throng_kind_def *kinds, size_t count,
                             replacement *next, throng_error *error) {
    throng_sim_def given = throng_default_sim();
    const throng_world_def no_world = throng_default_world();
    given.world = &no_world;
    given.kinds = kinds;
    given.kind_count = (uint32_t)(count <= TG_MAX_KINDS ? count : TG_MAX_KINDS + 1);
    throng_sim_def *copied;
    TG_TRY(tg_def_copy(&given, &next->arena, &copied, error));
    throng_sim_def merged = *sim->model.def;
    throng_kind_def *all = tg_arena_allocate(&next->arena, merged.kind_count, sizeof *all);
    if (!all) {
        return TG_FAIL_MEMORY(error, "the kinds");
    }
    for (uint32_t i = 0; i < merged.kind_count; i++) {
        all[i] = merged.kinds[i];
    }
    merged.kinds = all;
    for (uint32_t i = 0; i < copied->kind_count; i++) {
        const throng_kind_def *kind = &copied->kinds[i];
        const tg_key key = tg_def_key(sim->model.def, &sim->model.def->kinds);
        TG_TRY(tg_check_kind_name(sim->model.def, kind->name, &key, error));
        throng_kind_def *own = &all[tg_def_find_kind(sim->model.def, kind->name)];
        own->states = kind->states;
        own->state_count = kind->state_count;
        own->initial = kind->initial;
        own->transitions = kind->transitions;
        own->transition_count = kind->transition_count;
    }
    TG_TRY(tg_def_copy(&merged, &next->arena, &next->def, error));
    TG_TRY(tg_def_check(next->def, sim->model.world, error));
    return tg_fsm_compile(next->def, &next->fsm, error);
}

/* Adds all of the new states' goals, or none: this is the last thing that may refuse them. */
static throng_status add_goals(throng_sim *sim, const throng_sim_def *def, throng_error *error) {
    const size_t goals = sim->model.goals.list.count;
    const size_t items = sim->model.goals.items.count;
    throng_status status = THRONG_OK;
    for (uint32_t kind = 0; kind < def->kind_count; kind++) {
        for (uint32_t i = 0; i < def->kinds[kind].state_count && status == THRONG_OK; i++) {
            int32_t index;
            status = tg_goal_of_place(&sim->model, &def->kinds[kind].states[i].goal, &index, error);
        }
    }
    if (status != THRONG_OK) {
        tg_goals_take_back(&sim->model.goals, goals, items);
    }
    return status;
}

static void match_states(const throng_sim *sim, replacement *next) {
    for (uint32_t kind = 0; kind < sim->model.def->kind_count; kind++) {
        const throng_kind_def *before = &sim->model.def->kinds[kind];
        const throng_kind_def *after = &next->def->kinds[kind];
        for (uint32_t state = 0; state < before->state_count; state++) {
            const uint32_t row = sim->model.fsm.first_rows[kind] + state;
            uint32_t match = 0;
            while (match < after->state_count &&
                   strcmp(after->states[match].name, before->states[state].name) != 0) {
                match++;
            }
            next->kept[row] = match < after->state_count;
            next->states[row] = (uint8_t)(next->kept[row] ? match : next->fsm.initial[kind]);
        }
    }
}

static void translate_row(tg_mirror *mirror, tg_row *row, uint32_t slot, void *context) {
    const replacement *next = context;
    if (row_in(row->state) < 0 || tg_info_of(mirror, slot)->standing == TG_VACANT) {
        row->state = 0;
        return;
    }
    const uint32_t old = tg_row_state(row);
    const ptrdiff_t kind =
        tg_archetype_of(mirror->model, (uint32_t)row->group)->kind - mirror->model->def->kinds;
    row->state = state_word((int32_t)next->fsm.first_rows[kind] + next->states[old], 0, 0);
    row->entered_tick = next->kept[old] ? row->entered_tick : (int32_t)mirror->tick;
}

static uint8_t translate(const throng_sim *sim, const replacement *next, uint32_t group,
                         uint8_t state) {
    return next->states[tg_archetype_of(&sim->model, group)->words.first_row + state];
}

/* All else on the CPU that names a state or a signal by its number. */
static void translate_records(throng_sim *sim, const replacement *next, const uint32_t *signals) {
    for (uint32_t slot = 0; slot < sim->mirror.roster.used; slot++) {
        tg_npc_info *info = tg_info_of(&sim->mirror, slot);
        info->state = translate(sim, next, info->group, info->state);
    }
    for (int copy = 0; copy < TG_COPIES; copy++) {
        tg_tick_reports *received = &sim->inbox.received[copy];
        received->shots.count = 0;
        for (size_t i = 0; i < received->events.count; i++) {
            tg_npc_event *event = &received->events.items[i];
            event->from = translate(sim, next, event->group, event->from);
            event->to = translate(sim, next, event->group, event->to);
            if (event->what & TG_EVENT_BECAME) {
                event->new_state = translate(sim, next, event->new_group, event->new_state);
            }
        }
    }
    sim->flying.count = 0;
    tg_frames_restate(&sim->frames, next->states);
    memset(sim->mirror.signals, 0, sizeof sim->mirror.signals);
    for (uint32_t i = 0; i < sim->model.fsm.signal_count; i++) {
        if (signals[i / 32] >> (i % 32) & 1) {
            tg_set_signal(&sim->mirror, tg_fsm_find_signal(&next->fsm, sim->model.fsm.signals[i]),
                          true);
        }
    }
}

static throng_status adopt(throng_sim *sim, replacement *next, size_t known_goals,
                           throng_error *error) {
    uint32_t signals[TG_COUNT_OF(sim->mirror.signals)];
    TG_TRY(tg_mirror_flush(&sim->mirror, error));
    TG_TRY(tg_inbox_fetch_pending(&sim->inbox, error));
    memcpy(signals, sim->mirror.signals, sizeof signals);
    match_states(sim, next);
    TG_TRY(tg_edit_rows(&sim->mirror, translate_row, next, error));
    translate_records(sim, next, signals);
    const tg_arena arena = sim->model.arena;
    const tg_fsm fsm = sim->model.fsm;
    throng_sim_def *def = sim->model.def;
    sim->model.arena = next->arena;
    sim->model.def = next->def;
    sim->model.fsm = next->fsm;
    next->arena = arena;
    next->def = def;
    next->fsm = fsm;
    sim->mirror.edition++;
    TG_TRY(tg_model_compile(&sim->model, error));
    TG_TRY(tg_mirror_take_model(&sim->mirror, error));
    TG_TRY(tg_roster_fit_buffers(&sim->mirror, error));
    TG_TRY(tg_shapes_build(&sim->mirror, error));
    for (uint32_t slot = 0; slot < sim->mirror.roster.used; slot++) {
        if (tg_info_of(&sim->mirror, slot)->standing != TG_VACANT) {
            TG_TRY(tg_navigator_note_change(&sim->navigator, slot, false, error));
        }
    }
    return tg_navigator_track_new_goals(&sim->navigator, known_goals, error);
}

throng_status throng_sim_replace_states(throng_sim *sim, const throng_kind_def *kinds, size_t count,
                                        throng_error *error) {
    TG_REQUIRE(sim);
    TG_TRY(tg_sim_enter(sim, error));
    replacement next = {0};
    throng_status status = prepare(sim, kinds, count, &next, error);
    if (status == THRONG_OK) {
        status = tg_sim_leave(sim, tg_sim_free_goals(sim, error));
    }
    const size_t known_goals = sim->model.goals.list.count;
    if (status == THRONG_OK) {
        status = add_goals(sim, next.def, error);
    }
    if (status == THRONG_OK) {
        status = tg_sim_leave(sim, tg_or_fail(&sim->mirror, adopt(sim, &next, known_goals, error)));
    }
    tg_sim_drop_def(sim, next.def, next.arena, next.fsm);
    return status;
}
