#include "sim/spawn/spawn.h"

#include "base/random.h"
#include "cpu/rules.h"
#include "def/members.h"
#include "sim/spawn/placing.h"
#include "sim/spawn/survey.h"

static uint32_t spread_bits(uint32_t value, int32_t dims) {
    uint32_t spread = 0;
    for (int32_t bit = 0; bit < 30 / dims; bit++) {
        spread |= (value >> bit & 1) << (dims * bit);
    }
    return spread;
}

/* Neighbours in space get neighbouring slots, which the passes read far faster. */
static bool sort_in_space(const tg_spawner *spawner, tg_point *points, uint32_t count) {
    const int32_t shift = TG_FIXED_BITS + 3;
    uint32_t spread[(TG_MAX_WORLD_SIDE >> 3) + 1];
    if (count < TG_COUNT_OF(spread)) {
        return true;
    }
    for (uint32_t i = 0; i < TG_COUNT_OF(spread); i++) {
        spread[i] = spread_bits(i, spawner->model->dims);
    }
    tg_keyed_list order = {0};
    tg_point *copy = tg_allocate(count, sizeof *copy);
    bool fine = copy && TG_RESERVE(order, tg_sort_room(count));
    for (; fine && order.count < count; order.count++) {
        const tg_point at = copy[order.count] = points[order.count];
        order.items[order.count] = (tg_keyed){spread[at.x >> shift] | spread[at.y >> shift] << 1 |
                                                  spread[at.z >> shift] << 2,
                                              (uint32_t)order.count};
    }
    fine = fine && tg_sort_keyed_on(spawner->mirror->threads, &order);
    for (uint32_t i = 0; fine && i < count; i++) {
        points[i] = copy[order.items[i].value];
    }
    tg_free(copy);
    tg_free(order.items);
    return fine;
}

static int32_t first_heading(const tg_spawner *spawner, uint32_t group, uint32_t id) {
    const throng_group_def *def = &spawner->model->def->groups[group];
    const tg_archetype *archetype = tg_archetype_of(spawner->model, group);
    if (def->has_facing ||
        !(archetype->roams || archetype->words.min_step || archetype->words.flock_range)) {
        return tg_rules_for(spawner->model->dims)
            ->pack(tg_direction_at(def->has_facing ? def->facing : 0));
    }
    tg_random random = {tg_mix64((uint64_t)id << 32 | spawner->model->def->seed)};
    for (;;) {
        int32_t parts[3] = {0};
        for (int32_t i = 0; i < spawner->model->dims && i < 3; i++) {
            parts[i] = (int32_t)tg_random_below(&random, 2 * UNIT) - UNIT;
        }
        const int32_t size = tg_distance((tg_point){parts[0], parts[1], parts[2]}, (tg_point){0});
        if (size > UNIT / 4 && size <= UNIT) {
            return tg_rules_for(spawner->model->dims)
                ->pack((tg_point){parts[0] * UNIT / size, parts[1] * UNIT / size,
                                  parts[2] * UNIT / size});
        }
    }
}

/* What an NPC would ask the way to in its first tick. It has not seen an enemy yet. */
static int32_t goal_at_spawn(const tg_model *model, const Kind *kind) {
    const State state = model->states[kind->initial_row];
    const int32_t goal = goal_in_force(state, kind->goal, kind->route, 0);
    const GoalType type = tg_goal_at(model, goal).type;
    return seeks_goal(state, *kind, type) && type != GOAL_LAST_SEEN ? goal : 0;
}

/* Its request goes straight to the navigator, so that it sets off in its first tick. */
static throng_status enlist(tg_spawner *spawner, uint32_t group, tg_point at, int32_t heading,
                            throng_error *error) {
    const Kind *kind = &tg_archetype_of(spawner->model, group)->words;
    const int32_t goal = goal_at_spawn(spawner->model, kind);
    TG_TRY(tg_outbox_make_room(spawner->mirror, error));
    const uint32_t id = spawner->mirror->roster.next_id++;
    const uint32_t slot = tg_roster_enlist(&spawner->mirror->roster, id, group);
    tg_npc_info *info = tg_info_of(spawner->mirror, slot);
    info->spawn_tick = spawner->mirror->tick;
    info->state = (uint8_t)(kind->initial_row - kind->first_row);
    info->home = info->last = at;
    info->ordinal = spawner->mirror->roster.totals[group].count++;
    SpawnCommand *spawn = &tg_outbox_add(&spawner->mirror->outbox, slot, COMMAND_SPAWN, at)->spawn;
    spawn->id = (int32_t)id;
    spawn->group = (int32_t)group;
    spawn->heading = heading;
    spawn->asked_goal = goal;
    TG_TRY(tg_navigator_note_position(spawner->navigator, slot, at, error));
    const int32_t draw =
        spawner->model->states[kind->initial_row].goal ? (int32_t)spawner->mirror->tick : -1;
    const uint8_t what = REQUEST_WAY | (draw < 0 ? REQUEST_BIDDABLE : 0);
    const tg_request request = {id, slot, what, 0, (uint16_t)goal, at, {{-1, 0, draw}}};
    return goal ? tg_navigator_accept(spawner->navigator, &request, error) : THRONG_OK;
}

static throng_status enlist_all(tg_spawner *spawner, uint32_t group, const tg_point *points,
                                uint32_t count, throng_error *error) {
    const tg_archetype *archetype = tg_archetype_of(spawner->model, group);
    const bool alike =
        !archetype->roams && !archetype->words.min_step && !archetype->words.flock_range;
    int32_t heading = 0;
    for (uint32_t i = 0; i < count; i++) {
        heading =
            alike && i ? heading : first_heading(spawner, group, spawner->mirror->roster.next_id);
        TG_TRY(tg_or_fail(spawner->mirror, enlist(spawner, group, points[i], heading, error)));
    }
    if (count) {
        tg_set_signal(spawner->mirror,
                      spawner->model->fsm.rows[archetype->words.initial_row].signal, true);
    }
    spawner->mirror->edition++;
    return THRONG_OK;
}

/* A lone leader starts at the front, where it is the first to meet what lies ahead. */
static void put_leader_in_front(const tg_spawner *spawner, uint32_t group, tg_point *points,
                                uint32_t count) {
    const tg_goal goal =
        tg_goal_at(spawner->model,
                   goal_at_spawn(spawner->model, &tg_archetype_of(spawner->model, group)->words));
    if (!goal.count) {
        return;
    }
    const tg_point low = spawner->model->goals.items.items[goal.first];
    const tg_point high = spawner->model->goals.items.items[goal.first + (goal.type == GOAL_ZONES)];
    const tg_point middle = {(low.x + high.x) / 2, (low.y + high.y) / 2, (low.z + high.z) / 2};
    for (uint32_t i = 1; i < count; i++) {
        if (tg_distance_squared(points[i], middle) < tg_distance_squared(points[0], middle)) {
            const tg_point front = points[i];
            points[i] = points[0];
            points[0] = front;
        }
    }
}

static throng_status choose(tg_spawner *spawner, uint32_t group, const throng_place *where,
                            const tg_bodies *others, tg_point *points, uint32_t count,
                            throng_error *error) {
    TG_TRY(tg_choose_places(spawner, group, where, others, points, count, error));
    /* The first become the leaders, and should be spread out. */
    const uint32_t leaders = spawner->model->def->groups[group].leaders;
    if (leaders == 1 && !tg_place_is_exact(where)) {
        put_leader_in_front(spawner, group, points, count);
    }
    if (!tg_place_is_exact(where) && count > leaders &&
        !sort_in_space(spawner, points + leaders, count - leaders)) {
        return TG_FAIL_MEMORY(error, "placing NPCs");
    }
    return THRONG_OK;
}

/* Those with exact places go first, and then the largest, which need the most room. */
static uint32_t placing_rank(const tg_spawner *spawner, uint32_t group) {
    return tg_place_is_exact(&spawner->model->def->groups[group].spawn)
               ? 0
               : (uint32_t)(NEVER - tg_archetype_of(spawner->model, group)->words.radius);
}

static throng_status spawn_groups(tg_spawner *spawner, tg_point *points, tg_bodies *placed,
                                  tg_keyed_list *order, throng_error *error) {
    const throng_sim_def *def = spawner->model->def;
    size_t firsts[TG_MAX_GROUPS + 1] = {0};
    bool fine = true;
    for (uint32_t group = 0; group < def->group_count; group++) {
        firsts[group + 1] = firsts[group] + def->groups[group].count;
        fine = fine && TG_PUSH(*order, ((tg_keyed){placing_rank(spawner, group), group}));
    }
    fine = fine && tg_sort_keyed(order);
    for (size_t i = 0; i < order->count && fine; i++) {
        const uint32_t group = order->items[i].value;
        const throng_group_def *own = &def->groups[group];
        const throng_status status =
            choose(spawner, group, &own->spawn, placed, points + firsts[group], own->count, error);
        TG_TRY(tg_def_blame(def, &own->spawn, status, error));
        for (size_t n = firsts[group]; n < firsts[group + 1] && i + 1 < order->count && fine; n++) {
            fine = TG_PUSH(
                *placed,
                ((tg_circle){points[n], tg_archetype_of(spawner->model, group)->words.radius}));
        }
    }
    if (!fine) {
        return TG_FAIL_MEMORY(error, "placing NPCs");
    }
    /* At once, since a queue that grew would leave all its smaller selves behind in the heap. */
    if (!TG_RESERVE(spawner->navigator->queue.list, firsts[def->group_count])) {
        return TG_FAIL_MEMORY(error, "requests");
    }
    TG_TRY(tg_roster_reserve(spawner->mirror, (uint32_t)firsts[def->group_count], error));
    for (uint32_t group = 0; group < def->group_count; group++) {
        TG_TRY(enlist_all(spawner, group, points + firsts[group], def->groups[group].count, error));
    }
    return THRONG_OK;
}

throng_status tg_spawn_groups(tg_spawner *spawner, throng_error *error) {
    tg_point *points = tg_allocate(tg_first_count(spawner->model->def), sizeof *points);
    tg_bodies placed = {0};
    tg_keyed_list order = {0};
    const throng_status status = points ? spawn_groups(spawner, points, &placed, &order, error)
                                        : TG_FAIL_MEMORY(error, "placing NPCs");
    tg_free(points);
    tg_free(placed.items);
    tg_free(order.items);
    return status;
}

/* The new bodies must not land on those that are there now, so this waits for the GPU. */
static throng_status choose_amid_others(tg_spawner *spawner, uint32_t group, int32_t without,
                                        const throng_place *where, tg_point *points, uint32_t count,
                                        throng_error *error) {
    tg_bodies others = {0};
    throng_status status = THRONG_OK;
    if (!tg_place_is_exact(where)) {
        TG_TRY(tg_mirror_flush(spawner->mirror, error));
        status = tg_survey_bodies(spawner->mirror, tg_reach_of_place(spawner, group, where),
                                  without, &others, error);
    }
    if (status == THRONG_OK) {
        status = choose(spawner, group, where, &others, points, count, error);
    }
    tg_free(others.items);
    return status;
}

static throng_status spawn_at(tg_spawner *spawner, uint32_t group, const throng_place *where,
                              bool avoids_others, tg_point *points, uint32_t count,
                              throng_error *error) {
    TG_TRY(tg_roster_reserve(spawner->mirror, count, error));
    TG_TRY(avoids_others ? choose_amid_others(spawner, group, -1, where, points, count, error)
                         : choose(spawner, group, where, &(tg_bodies){0}, points, count, error));
    TG_TRY(tg_outbox_reserve(&spawner->mirror->outbox, count, error));
    return enlist_all(spawner, group, points, count, error);
}

throng_status tg_spawn(tg_spawner *spawner, uint32_t group, uint32_t count,
                       const throng_place *where, bool avoids_others, throng_error *error) {
    tg_point *points = tg_allocate(count, sizeof *points);
    const throng_status status =
        points ? spawn_at(spawner, group, where, avoids_others, points, count, error)
               : TG_FAIL_MEMORY(error, "placing NPCs");
    tg_free(points);
    return status;
}

/* On a side that its id chooses; or where a wall is in the way, as near the middle as it fits. */
static throng_status place_beside(tg_spawner *spawner, uint32_t group, tg_circle body, tg_point *at,
                                  throng_error *error) {
    const tg_model *model = spawner->model;
    const tg_archetype *child = tg_archetype_of(model, group);
    const uint64_t draw =
        tg_mix64((uint64_t)spawner->mirror->roster.next_id << 32 | ~model->def->seed);
    const tg_point side = tg_direction_at((double)(draw % 360));
    const int64_t apart = (int64_t)body.radius + child->words.radius;
    const tg_point beside = {body.centre.x + (int32_t)(apart * side.x / UNIT),
                             body.centre.y + (int32_t)(apart * side.y / UNIT), body.centre.z};
    bool clear = tg_is_in_world(spawner->mirror, beside);
    if (clear && model->dims == 2) {
        const tg_navmap *map = tg_map_with(spawner->navigator, group, TG_STAMP_NONE);
        clear = map && tg_navmap_line_is_clear(map, body.centre, beside);
    }
    *at = clear ? beside : body.centre;
    return tg_navigator_find_room(spawner->navigator, group, at, error);
}

throng_status tg_spawn_beside(tg_spawner *spawner, uint32_t group, tg_circle body,
                              throng_error *error) {
    if (!tg_roster_room(spawner->mirror)) {
        return THRONG_OK;
    }
    tg_point at;
    TG_TRY(place_beside(spawner, group, body, &at, error));
    TG_TRY(tg_roster_reserve(spawner->mirror, 1, error));
    return enlist_all(spawner, group, &at, 1, error);
}

throng_status tg_put(tg_spawner *spawner, uint32_t slot, tg_point point, throng_error *error) {
    tg_outbox_add(&spawner->mirror->outbox, slot, COMMAND_PLACE, point);
    spawner->mirror->edition++;
    return tg_or_fail(spawner->mirror,
                      tg_navigator_note_position(spawner->navigator, slot, point, error));
}

static throng_status move_living(tg_spawner *spawner, uint32_t group, const throng_place *to,
                                 uint32_t *slots, tg_point *points, throng_error *error) {
    uint32_t count = 0;
    for (size_t i = 0; i < spawner->mirror->roster.ids.count; i++) {
        const uint32_t slot = spawner->mirror->roster.ids.items[i].value;
        const tg_npc_info *info = slot == TG_NO_SLOT ? NULL : tg_info_of(spawner->mirror, slot);
        if (info && info->group == group && info->standing == TG_PRESENT && !info->dead) {
            slots[count++] = slot;
        }
    }
    const throng_status status =
        choose_amid_others(spawner, group, (int32_t)group, to, points, count, error);
    if (status != THRONG_OK) {
        return status == THRONG_ERROR_INPUT ? THRONG_OK : status;
    }
    TG_TRY(tg_outbox_reserve(&spawner->mirror->outbox, count, error));
    for (uint32_t i = 0; i < count; i++) {
        TG_TRY(tg_put(spawner, slots[i], points[i], error));
    }
    return THRONG_OK;
}

throng_status tg_move_group(tg_spawner *spawner, uint32_t group, const throng_place *to,
                            throng_error *error) {
    uint32_t *slots = tg_allocate(spawner->mirror->roster.present_in[group], sizeof *slots);
    tg_point *points = tg_allocate(spawner->mirror->roster.present_in[group], sizeof *points);
    const throng_status status = slots && points
                                     ? move_living(spawner, group, to, slots, points, error)
                                     : TG_FAIL_MEMORY(error, "placing NPCs");
    tg_free(slots);
    tg_free(points);
    return status;
}
