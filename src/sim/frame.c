#include "base/random.h"
#include "sim/sim.h"

#define NO_ID UINT32_MAX

void tg_frame_free(throng_frame *frame) {
    free(frame->npcs.items);
    free(frame->near.items);
}

void tg_visit_rows(throng_sim *sim, int copy, uint32_t slots, tg_row_visitor *visit,
                   void *context) {
    for (uint32_t first = 0; first < slots; first += TG_ROW_CHUNK) {
        const uint32_t count = slots - first < TG_ROW_CHUNK ? slots - first : TG_ROW_CHUNK;
        tg_rows_read(sim->rows, copy, first, count);
        for (uint32_t i = 0; i < count; i++) {
            visit(sim, &sim->rows->items[i], first + i, context);
        }
    }
}

static tg_row portable_row(const throng_sim *sim, tg_row row, uint32_t slot) {
    const tg_way *way = tg_sim_dossier(sim, slot)->way;
    const int mode = tg_row_mode(&row);
    row.cursor =
        mode >= MODE_VIA ? row.cursor : (mode >= MODE_ROUTE && way ? row.cursor - way->at : 0);
    if ((uint32_t)row.quarry < sim->roster.used) {
        row.quarry = (int32_t)tg_sim_dossier(sim, (uint32_t)row.quarry)->id;
    }
    return row;
}

static void keep_row(throng_sim *sim, const tg_row *row, uint32_t slot, void *context) {
    ((tg_row *)context)[slot] = portable_row(sim, *row, slot);
}

throng_status tg_read_portable_rows(throng_sim *sim, tg_row **rows, throng_error *error) {
    *rows = NULL;
    TG_TRY(tg_sim_enter(sim, error));
    TG_TRY(tg_sim_leave(sim, tg_sim_flush(sim, error)));
    *rows = tg_allocate(sim->roster.used, sizeof **rows);
    if (!*rows) {
        return TG_FAIL_MEMORY(error, "reading the NPCs back");
    }
    tg_visit_rows(sim, TG_LIVE, sim->roster.used, keep_row, *rows);
    return tg_sim_leave(sim, THRONG_OK);
}

static void open_frame(throng_sim *sim, throng_frame *frame, int copy) {
    frame->sim = sim;
    frame->copy = copy;
    frame->tick = sim->tick;
    frame->slot_count = sim->roster.used;
    frame->edition = sim->edition;
    frame->hashed = frame->listed = false;
    frame->hash = tg_mix64(sim->ground.hash ^ tg_mix64((uint64_t)sim->tick << 32 | sim->def->seed));
    for (size_t i = 0; i < TG_COUNT_OF(sim->signals); i++) {
        frame->hash = tg_mix64(frame->hash + sim->signals[i]);
    }
    for (uint32_t row = 0; row < sim->fsm.row_count; row++) {
        frame->states[row] = (uint8_t)(row - (uint32_t)sim->rulebook.states[row].first_row);
        frame->starts_kind[row] = frame->states[row] == 0;
    }
    frame->row_count = sim->fsm.row_count;
}

throng_status tg_frame_keep(throng_sim *sim, throng_error *error) {
    if (!sim->delayed_reads) {
        return THRONG_OK;
    }
    const int copy = (int)(sim->tick % TG_COPIES);
    open_frame(sim, &sim->kept[copy], copy);
    return tg_rows_keep(sim->rows, copy, sim->roster.used, error);
}

throng_status tg_frame_now(throng_sim *sim, throng_frame **frame, throng_error *error) {
    TG_TRY(tg_sim_enter(sim, error));
    if (sim->now.edition != sim->edition) {
        TG_TRY(tg_sim_flush(sim, error));
        open_frame(sim, &sim->now, TG_LIVE);
    }
    *frame = &sim->now;
    return THRONG_OK;
}

throng_status throng_sim_frame(throng_sim *sim, throng_timing timing, throng_frame **frame,
                               throng_error *error) {
    if (timing == THRONG_NOW) {
        return tg_sim_leave(sim, tg_frame_now(sim, frame, error));
    }
    TG_TRY(tg_sim_enter(sim, error));
    if (!sim->delayed_reads) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "a delayed frame needs options.delayed_reads, which this simulation lacks");
    }
    const bool young = sim->tick < sim->first_tick + TG_DELAY;
    *frame = &sim->kept[(young ? sim->first_tick : sim->tick - TG_DELAY) % TG_COPIES];
    return THRONG_OK;
}

uint32_t throng_frame_tick(const throng_frame *frame) {
    return frame->tick;
}

static void add_to_hash(throng_sim *sim, const tg_row *row, uint32_t slot, void *context) {
    (void)sim;
    (void)slot;
    *(uint64_t *)context += row->flags & NPC_PRESENT ? tg_row_hash(row) : 0;
}

uint64_t throng_frame_hash(const throng_frame *frame) {
    throng_sim *sim = frame->sim;
    throng_frame *own = frame->copy == TG_LIVE ? &sim->now : &sim->kept[frame->copy];
    if (!own->hashed) {
        tg_visit_rows(sim, own->copy, own->slot_count, add_to_hash, &own->hash);
        sim->backend->calls->release(sim->backend);
        own->hashed = true;
    }
    return own->hash;
}

throng_npc tg_frame_describe(const throng_frame *frame, const tg_row *row) {
    const double rate = frame->sim->def->tick_rate;
    const tg_point facing = tg_unpack(row->heading, frame->sim->dims);
    const double degrees = atan2(facing.y, facing.x) * (180 / 3.141592653589793);
    return (throng_npc){.id = (uint32_t)row->id,
                        .group = (uint32_t)row->group,
                        .state = frame->states[tg_row_state(row)],
                        .arrived = row->flags & NPC_ARRIVED,
                        .position = tg_vec_of(tg_row_position(row)),
                        .velocity = {tg_from_fixed(row->vx) * rate, tg_from_fixed(row->vy) * rate,
                                     tg_from_fixed(row->vz) * rate},
                        .health = (double)row->health / TG_HEALTH_ONE,
                        .heading = degrees < 0 ? degrees + 360 : degrees};
}

typedef struct listing {
    throng_frame *frame;
    uint32_t *ranks; /* of each slot, in order of id */
} listing;

static void list_npc(throng_sim *sim, const tg_row *row, uint32_t slot, void *context) {
    (void)sim;
    const listing *list = context;
    if (row->flags & NPC_PRESENT) {
        list->frame->npcs.items[list->ranks[slot]] = tg_frame_describe(list->frame, row);
    }
}

/* All who are in a frame are still on the roster, since it lags as far as the oldest frame. */
static throng_status list_npcs(throng_frame *frame, throng_error *error) {
    throng_sim *sim = frame->sim;
    const tg_roster *roster = &sim->roster;
    listing list = {frame, tg_allocate(roster->used, sizeof *list.ranks)};
    if (!list.ranks || !TG_RESERVE(frame->npcs, (size_t)roster->used + 1)) {
        free(list.ranks);
        return TG_FAIL_MEMORY(error, "the list of NPCs");
    }
    uint32_t ranked = 0;
    for (size_t i = 0; i < roster->ids.count; i++) {
        if (roster->ids.items[i].value != TG_NO_SLOT) {
            frame->npcs.items[ranked].id = NO_ID;
            list.ranks[roster->ids.items[i].value] = ranked++;
        }
    }
    tg_visit_rows(sim, frame->copy, frame->slot_count, list_npc, &list);
    free(list.ranks);
    frame->npcs.count = 0;
    for (uint32_t i = 0; i < ranked; i++) {
        if (frame->npcs.items[i].id != NO_ID) {
            frame->npcs.items[frame->npcs.count++] = frame->npcs.items[i];
        }
    }
    frame->listed = true;
    return tg_sim_leave(sim, THRONG_OK);
}

throng_status throng_frame_npcs(throng_frame *frame, const throng_npc **npcs, size_t *count,
                                throng_error *error) {
    if (!frame->listed) {
        TG_TRY(list_npcs(frame, error));
    }
    *npcs = frame->npcs.items;
    *count = frame->npcs.count;
    return THRONG_OK;
}

throng_status throng_frame_npc(throng_frame *frame, uint32_t id, throng_npc *npc,
                               throng_error *error) {
    throng_sim *sim = frame->sim;
    const uint32_t slot = tg_roster_find(&sim->roster, id);
    const tg_row *row = sim->rows->items;
    if (slot < frame->slot_count) {
        tg_rows_read(sim->rows, frame->copy, slot, 1);
        sim->backend->calls->release(sim->backend);
    }
    if (slot >= frame->slot_count || !(row->flags & NPC_PRESENT) || (uint32_t)row->id != id) {
        return TG_FAIL(error, THRONG_ERROR_STALE, "NPC %u is not present at tick %u", id,
                       frame->tick);
    }
    *npc = tg_frame_describe(frame, row);
    return THRONG_OK;
}

throng_status throng_frame_near(throng_frame *frame, throng_circle circle, const throng_npc **npcs,
                                size_t *count, throng_error *error) {
    const double z = frame->sim->dims == 3 ? circle.z : 0;
    if (!(circle.radius >= 0) || !isfinite(circle.x + circle.y + z)) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "a circle needs a centre that is a number, and a radius of 0 or more");
    }
    TG_TRY(throng_frame_npcs(frame, npcs, count, error));
    frame->near.count = 0;
    for (size_t i = 0; i < frame->npcs.count; i++) {
        const throng_vec at = frame->npcs.items[i].position;
        const throng_vec way = {at.x - circle.x, at.y - circle.y, at.z - z};
        if (way.x * way.x + way.y * way.y + way.z * way.z <= circle.radius * circle.radius &&
            !TG_PUSH(frame->near, frame->npcs.items[i])) {
            return TG_FAIL_MEMORY(error, "the list of NPCs");
        }
    }
    *npcs = frame->near.items;
    *count = frame->near.count;
    return THRONG_OK;
}

throng_status throng_sim_hash(throng_sim *sim, uint64_t *hash, throng_error *error) {
    throng_frame *frame;
    TG_TRY(throng_sim_frame(sim, THRONG_NOW, &frame, error));
    *hash = throng_frame_hash(frame);
    return THRONG_OK;
}

throng_status throng_sim_read_npcs(throng_sim *sim, const throng_npc **npcs, size_t *count,
                                   throng_error *error) {
    throng_frame *frame;
    TG_TRY(throng_sim_frame(sim, THRONG_NOW, &frame, error));
    return throng_frame_npcs(frame, npcs, count, error);
}

throng_status throng_sim_gl_instances(throng_sim *sim, uint32_t *buffer, size_t *count,
                                      throng_error *error) {
    TG_TRY(tg_sim_enter(sim, error));
    if (!sim->backend->calls->instances) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "only the GL back end has a buffer to lend; read the NPCs instead");
    }
    throng_status status = tg_sim_flush(sim, error);
    if (status == THRONG_OK) {
        *count = sim->roster.used;
        status = sim->backend->calls->instances(sim->backend, &sim->params, buffer, error);
    }
    return tg_sim_leave(sim, status);
}
