#include "sim/spawn.h"

#include "base/random.h"
#include "sim/placing.h"

static uint32_t spread_bits(uint32_t value, int32_t dims) {
    uint32_t spread = 0;
    for (int32_t bit = 0; bit < 30 / dims; bit++) {
        spread |= (value >> bit & 1) << (dims * bit);
    }
    return spread;
}

/* Neighbours in space get neighbouring slots, which the passes read far faster. */
static bool sort_in_space(const throng_sim *sim, tg_point *points, uint32_t count) {
    const int32_t shift = TG_FIXED_BITS + 3;
    uint32_t spread[(TG_MAX_WORLD_SIDE >> 3) + 1];
    if (count < TG_COUNT_OF(spread)) {
        return true;
    }
    for (uint32_t i = 0; i < TG_COUNT_OF(spread); i++) {
        spread[i] = spread_bits(i, sim->dims);
    }
    tg_keyed_list order = {0};
    tg_point *copy = tg_allocate(count, sizeof *copy);
    bool fine = copy && TG_RESERVE(order, 2 * (size_t)count);
    for (; fine && order.count < count; order.count++) {
        const tg_point at = copy[order.count] = points[order.count];
        order.items[order.count] = (tg_keyed){spread[at.x >> shift] | spread[at.y >> shift] << 1 |
                                                  spread[at.z >> shift] << 2,
                                              (uint32_t)order.count};
    }
    fine = fine && tg_sort_keyed(&order);
    for (uint32_t i = 0; fine && i < count; i++) {
        points[i] = copy[order.items[i].value];
    }
    free(copy);
    free(order.items);
    return fine;
}

static int32_t first_heading(const throng_sim *sim, uint32_t group, uint32_t id) {
    const throng_group_def *def = &sim->def->groups[group];
    const tg_breed *breed = tg_sim_breed(sim, group);
    if (def->has_facing || !(breed->roams || breed->words.min_step || breed->words.flock_range)) {
        return tg_pack(tg_direction_at(def->has_facing ? def->facing : 0), sim->dims);
    }
    tg_random random = {tg_mix64((uint64_t)id << 32 | sim->def->seed)};
    for (;;) {
        int32_t parts[3] = {0};
        for (int32_t i = 0; i < sim->dims && i < 3; i++) {
            parts[i] = (int32_t)tg_random_below(&random, 2 * UNIT) - UNIT;
        }
        const int32_t size = tg_distance((tg_point){parts[0], parts[1], parts[2]}, (tg_point){0});
        if (size > UNIT / 4 && size <= UNIT) {
            return tg_pack(
                (tg_point){parts[0] * UNIT / size, parts[1] * UNIT / size, parts[2] * UNIT / size},
                sim->dims);
        }
    }
}

/* What an NPC will ask the way to in its first tick, as rules/navigate.h's goal_in_force has it. */
static int32_t first_goal(const throng_sim *sim, const tg_kind_words *kind) {
    const tg_state_words *state = &sim->rulebook.states[kind->initial_row];
    const int32_t own = state->action == DO_PATROL ? kind->route : kind->goal;
    const int32_t goal = state->goal ? state->goal : own;
    const bool asks = (state->action == DO_GOTO || state->action == DO_PATROL) && kind->step > 0;
    return asks && sim->goals.list.items[goal].type != GOAL_LAST_SEEN ? goal : 0;
}

/* Its request goes straight to the navigator, so that it sets off in its first tick. */
static throng_status enlist(throng_sim *sim, uint32_t group, tg_point at, int32_t heading,
                            throng_error *error) {
    const tg_kind_words *kind = &tg_sim_breed(sim, group)->words;
    const int32_t goal = first_goal(sim, kind);
    TG_TRY(tg_outbox_make_room(sim, error));
    const uint32_t id = sim->roster.next_id++;
    const uint32_t slot = tg_roster_enlist(&sim->roster, id, group);
    tg_dossier *dossier = tg_sim_dossier(sim, slot);
    dossier->spawn_tick = sim->tick;
    dossier->state = (uint8_t)(kind->initial_row - kind->first_row);
    dossier->home = dossier->last = at;
    sim->roster.totals[group].count++;
    tg_command *command = tg_outbox_add(&sim->outbox, slot, COMMAND_SPAWN);
    command->head = (tg_quad){command->head.x, (int32_t)id, (int32_t)group | goal << 8, heading};
    command->tail = tg_quad_of(at, NPC_PRESENT | (goal ? NPC_ASKED : 0));
    TG_TRY(tg_navigator_note_position(sim, slot, at, error));
    const int32_t draw = sim->rulebook.states[kind->initial_row].goal ? (int32_t)sim->tick : -1;
    const tg_request request = {id, slot, REQUEST_WAY, 0, (uint16_t)goal, at, {-1, 0, draw}};
    return goal ? tg_navigator_accept(sim, &request, error) : THRONG_OK;
}

static throng_status enlist_all(throng_sim *sim, uint32_t group, const tg_point *points,
                                uint32_t count, throng_error *error) {
    const tg_breed *breed = tg_sim_breed(sim, group);
    const bool alike = !breed->roams && !breed->words.min_step && !breed->words.flock_range;
    int32_t heading = 0;
    for (uint32_t i = 0; i < count; i++) {
        heading = alike && i ? heading : first_heading(sim, group, sim->roster.next_id);
        TG_TRY(tg_sim_insist(sim, enlist(sim, group, points[i], heading, error)));
    }
    if (count) {
        tg_sim_set_signal(sim, sim->fsm.rows[breed->words.initial_row].signal, true);
    }
    sim->edition++;
    return THRONG_OK;
}

/* A lone leader starts at the front, where it is the first to meet what lies ahead. */
static void put_leader_in_front(const throng_sim *sim, uint32_t group, tg_point *points,
                                uint32_t count) {
    const tg_goal goal = sim->goals.list.items[first_goal(sim, &tg_sim_breed(sim, group)->words)];
    if (!goal.count) {
        return;
    }
    const tg_point low = sim->goals.items.items[goal.first];
    const tg_point high = sim->goals.items.items[goal.first + (goal.type == GOAL_ZONES)];
    const tg_point middle = {(low.x + high.x) / 2, (low.y + high.y) / 2, (low.z + high.z) / 2};
    for (uint32_t i = 1; i < count; i++) {
        if (tg_distance_squared(points[i], middle) < tg_distance_squared(points[0], middle)) {
            const tg_point front = points[i];
            points[i] = points[0];
            points[0] = front;
        }
    }
}

static throng_status choose(throng_sim *sim, uint32_t group, const throng_place *where,
                            const tg_bodies *others, tg_point *points, uint32_t count,
                            throng_error *error) {
    TG_TRY(tg_choose_places(sim, group, where, others, points, count, error));
    /* The first become the leaders, and should be spread out. */
    const uint32_t leaders = sim->def->groups[group].leaders;
    if (leaders == 1 && !tg_place_is_exact(where)) {
        put_leader_in_front(sim, group, points, count);
    }
    if (!tg_place_is_exact(where) && count > leaders &&
        !sort_in_space(sim, points + leaders, count - leaders)) {
        return TG_FAIL_MEMORY(error, "placing NPCs");
    }
    return THRONG_OK;
}

/* Those with exact places go first, and then the largest, which need the most room. */
static uint32_t placing_rank(const throng_sim *sim, uint32_t group) {
    return tg_place_is_exact(&sim->def->groups[group].spawn)
               ? 0
               : (uint32_t)(NEVER - tg_sim_breed(sim, group)->words.radius);
}

static throng_status spawn_groups(throng_sim *sim, tg_point *points, tg_bodies *placed,
                                  tg_keyed_list *order, throng_error *error) {
    const throng_sim_def *def = sim->def;
    size_t firsts[TG_MAX_GROUPS + 1] = {0};
    bool fine = true;
    for (uint32_t group = 0; group < def->group_count; group++) {
        firsts[group + 1] = firsts[group] + def->groups[group].count;
        fine = fine && TG_PUSH(*order, ((tg_keyed){placing_rank(sim, group), group}));
    }
    fine = fine && tg_sort_keyed(order);
    for (size_t i = 0; i < order->count && fine; i++) {
        const uint32_t group = order->items[i].value;
        const throng_group_def *own = &def->groups[group];
        const throng_status status =
            choose(sim, group, &own->spawn, placed, points + firsts[group], own->count, error);
        if (status != THRONG_OK) {
            tg_error_set_key(error, "groups.%s.spawn", own->name);
            return status;
        }
        for (size_t n = firsts[group]; n < firsts[group + 1] && i + 1 < order->count && fine; n++) {
            fine =
                TG_PUSH(*placed, ((tg_circle){points[n], tg_sim_breed(sim, group)->words.radius}));
        }
    }
    if (!fine) {
        return TG_FAIL_MEMORY(error, "placing NPCs");
    }
    TG_TRY(tg_roster_reserve(sim, (uint32_t)firsts[def->group_count], error));
    for (uint32_t group = 0; group < def->group_count; group++) {
        TG_TRY(enlist_all(sim, group, points + firsts[group], def->groups[group].count, error));
    }
    return THRONG_OK;
}

throng_status tg_spawn_groups(throng_sim *sim, throng_error *error) {
    uint32_t total = 0;
    for (uint32_t group = 0; group < sim->def->group_count; group++) {
        total += sim->def->groups[group].count;
    }

    tg_point *points = tg_allocate(total, sizeof *points);
    tg_bodies placed = {0};
    tg_keyed_list order = {0};
    const throng_status status = points ? spawn_groups(sim, points, &placed, &order, error)
                                        : TG_FAIL_MEMORY(error, "placing NPCs");
    free(points);
    free(placed.items);
    free(order.items);
    return status;
}

typedef struct survey {
    tg_bodies bodies;
    int32_t without; /* a group */
    bool full;
} survey;

static void note_body(throng_sim *sim, const tg_row *row, uint32_t slot, void *context) {
    (void)slot;
    survey *found = context;
    if ((row->flags & NPC_PRESENT) && row->group != found->without &&
        sim->rulebook.states[tg_row_state(row)].action < DO_DIE) {
        const tg_circle body = {tg_row_position(row),
                                tg_sim_breed(sim, (uint32_t)row->group)->words.radius};
        found->full |= !TG_PUSH(found->bodies, body);
    }
}

/* The new bodies must not land on those that are there now, so this waits for the GPU. */
static throng_status choose_amid_others(throng_sim *sim, uint32_t group, int32_t without,
                                        const throng_place *where, tg_point *points, uint32_t count,
                                        throng_error *error) {
    survey found = {.without = without};
    if (!tg_place_is_exact(where)) {
        TG_TRY(tg_sim_flush(sim, error));
        tg_visit_rows(sim, TG_LIVE, sim->roster.used, note_body, &found);
    }
    const throng_status status =
        found.full ? TG_FAIL_MEMORY(error, "placing NPCs")
                   : choose(sim, group, where, &found.bodies, points, count, error);
    free(found.bodies.items);
    return status;
}

static throng_status spawn_at(throng_sim *sim, uint32_t group, const throng_place *where,
                              tg_point *points, uint32_t count, throng_error *error) {
    TG_TRY(tg_roster_reserve(sim, count, error));
    TG_TRY(choose_amid_others(sim, group, -1, where, points, count, error));
    TG_TRY(tg_outbox_reserve(&sim->outbox, count, error));
    return enlist_all(sim, group, points, count, error);
}

throng_status tg_spawn(throng_sim *sim, uint32_t group, uint32_t count, const throng_place *where,
                       throng_error *error) {
    tg_point *points = tg_allocate(count, sizeof *points);
    const throng_status status = points ? spawn_at(sim, group, where, points, count, error)
                                        : TG_FAIL_MEMORY(error, "placing NPCs");
    free(points);
    return status;
}

throng_status tg_put(throng_sim *sim, uint32_t slot, tg_point point, throng_error *error) {
    tg_outbox_add(&sim->outbox, slot, COMMAND_PLACE)->tail = tg_quad_of(point, 0);
    sim->edition++;
    return tg_sim_insist(sim, tg_navigator_note_position(sim, slot, point, error));
}

static throng_status move_living(throng_sim *sim, uint32_t group, const throng_place *to,
                                 uint32_t *slots, tg_point *points, throng_error *error) {
    uint32_t count = 0;
    for (size_t i = 0; i < sim->roster.ids.count; i++) {
        const uint32_t slot = sim->roster.ids.items[i].value;
        const tg_dossier *dossier = slot == TG_NO_SLOT ? NULL : tg_sim_dossier(sim, slot);
        if (dossier && dossier->group == group && dossier->standing == TG_PRESENT &&
            !dossier->dead) {
            slots[count++] = slot;
        }
    }
    const throng_status status =
        choose_amid_others(sim, group, (int32_t)group, to, points, count, error);
    if (status != THRONG_OK) {
        return status == THRONG_ERROR_INPUT ? THRONG_OK : status;
    }
    TG_TRY(tg_outbox_reserve(&sim->outbox, count, error));
    for (uint32_t i = 0; i < count; i++) {
        TG_TRY(tg_put(sim, slots[i], points[i], error));
    }
    return THRONG_OK;
}

throng_status tg_move_group(throng_sim *sim, uint32_t group, const throng_place *to,
                            throng_error *error) {
    uint32_t *slots = tg_allocate(sim->roster.present_in[group], sizeof *slots);
    tg_point *points = tg_allocate(sim->roster.present_in[group], sizeof *points);
    const throng_status status = slots && points ? move_living(sim, group, to, slots, points, error)
                                                 : TG_FAIL_MEMORY(error, "placing NPCs");
    free(slots);
    free(points);
    return status;
}
