#include "sim/observer.h"

#include "cpu/rules.h"

static void take_sample(tg_mirror *mirror, const tg_row *row, uint32_t slot, void *context) {
    if (!(row->flags & NPC_PRESENT)) {
        return;
    }
    observer *o = context;
    const tg_model *model = mirror->model;
    assert_in_range(row->id, 0, o->now.npcs.count - 1);
    sample *npc = &o->now.npcs.items[row->id];
    assert_false(npc->present);
    const tg_archetype *archetype = tg_archetype_of(model, (uint32_t)row->group);
    *npc = (sample){.present = true,
                    .slot = slot,
                    .group = (uint32_t)row->group,
                    .state = tg_row_state(row) - (uint32_t)archetype->words.first_row,
                    .position = tg_vec_of(tg_row_position(row)),
                    .velocity = tg_vec_of((tg_point){row->vx, row->vy, row->vz}),
                    .heading = tg_vec_of(tg_rules_for(model->dims)->unpack(row->heading)),
                    .health = (double)row->health / TG_HEALTH_ONE,
                    .kind = archetype->kind,
                    .on_link = tg_row_mode(row) == MODE_LINK,
                    .has_target = row->leg & BID_AFTER};
    o->histories.items[row->id].group = npc->group;
    const sample *old = &o->before.npcs.items[row->id];
    const bool same = old->present && old->group == npc->group &&
                      o->before.revision == o->now.revision &&
                      distance_between(old->position, npc->position) == 0;
    npc->depth = same ? old->depth : depth_in_walls(o->sim, npc);
}

/* New items are zero. */
#define GROW(array, wanted)                                                                        \
    do {                                                                                           \
        if (!TG_RESERVE(array, (wanted) + 1)) {                                                    \
            abort();                                                                               \
        }                                                                                          \
        memset((array).items + (array).count, 0,                                                   \
               ((wanted) - (array).count) * sizeof *(array).items);                                \
        (array).count = (wanted);                                                                  \
    } while (0)

/* The present becomes `before`. */
static void look(observer *o) {
    tg_mirror *mirror = &o->sim->mirror;
    const size_t ids = mirror->roster.next_id;
    const moment spare = o->before;
    o->before = o->now;
    o->now = spare;
    o->now.npcs.count = 0;
    o->now.revision = mirror->model->world->revision + mirror->terrains.hash;
    GROW(o->before.npcs, ids);
    GROW(o->now.npcs, ids);
    GROW(o->histories, ids);
    OK(tg_visit_rows(mirror, TG_LIVE, mirror->roster.used, take_sample, o, &why));
}

static const char *look_after_host(observer *o, const drawn_command *given) {
    look(o);
    note_removals(o, given);
    return check_motion_by_host(o, given);
}

const char *observer_start(observer *o, throng_sim *sim, evidence *found) {
    *o = (observer){.sim = sim, .evidence = found, .now.revision = sim->model.world->revision};
    GROW(o->fired, (size_t)sim->model.def->event_count);
    OK(tg_mirror_flush(&sim->mirror, &why));
    return look_after_host(o, NULL);
}

void observer_free(observer *o) {
    free(o->before.npcs.items);
    free(o->now.npcs.items);
    free(o->histories.items);
    free(o->fired.items);
}

const char *observe_command(observer *o, const drawn_command *given) {
    OK(tg_mirror_flush(&o->sim->mirror, &why));
    const char *fault = look_after_host(o, given);
    return fault ? fault : check_summaries(o);
}

/* Events and rescues act within a step, so the observer looks in as its first pass starts. */
static struct {
    observer *observer;
    const tg_backend_calls *calls;
    const char *fault;
} spy;

static throng_status look_and_run(tg_backend *backend, tg_pass pass, int32_t count,
                                  const tg_params *params, throng_error *error) {
    if (pass != TG_PASS_command) {
        backend->calls = spy.calls;
        spy.fault = look_after_host(spy.observer, NULL);
    }
    return spy.calls->run(backend, pass, count, params, error);
}

const char *observe_step(observer *o) {
    static tg_backend_calls spying;
    tg_backend *backend = o->sim->mirror.backend;
    spy.observer = o;
    spy.calls = backend->calls;
    spying = *backend->calls;
    spying.run = look_and_run;
    backend->calls = &spying;
    step(o->sim, 1);
    assert_ptr_equal(backend->calls, spy.calls);
    look(o);
    const char *fault = spy.fault ? spy.fault : check_motion_by_passes(o);
    fault = fault ? fault : check_sight(o);
    fault = fault ? fault : check_values(o);
    fault = fault ? fault : check_reports(o);
    return fault ? fault : check_summaries(o);
}
