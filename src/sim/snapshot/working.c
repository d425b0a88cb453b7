/* The navigator's state, which only the same version of the rules reads. */
#include "sim/navigator/trip.h"
#include "sim/snapshot/parts.h"

static void move_key(tg_snapshot *snapshot, tg_way_key *key, bool field) {
    tg_archive *archive = &snapshot->archive;
    const throng_sim *sim = snapshot->sim;
    key->map.radius = (tg_fixed)tg_archive_word(archive, (uint32_t)key->map.radius);
    key->map.stamping = (uint16_t)tg_archive_index(archive, key->map.stamping, TG_STAMPINGS);
    key->map.terrain =
        (uint16_t)tg_archive_index(archive, key->map.terrain, sim->model.def->group_count + 1);
    key->planner = tg_archive_int(archive, key->planner, 0, TG_PLANNER_COUNT - 1);
    key->heuristic = tg_archive_int(archive, key->heuristic, 0, TG_HEURISTIC_COUNT - 1);
    key->congestion = tg_archive_int(archive, key->congestion, 0, TG_MOST_FIELD_WEIGHT);
    key->block = tg_archive_int(archive, key->block, 0, NEVER);
    key->goal = tg_archive_int(archive, key->goal, 0, (int32_t)sim->model.goals.list.count - 1);
    key->point = tg_archive_point(archive, key->point);
    bool known = false;
    for (uint32_t group = 0; group < sim->model.def->group_count; group++) {
        known |= tg_archetype_of(&sim->model, group)->plan_radius == key->map.radius;
    }
    tg_archive_require(archive,
                       known && tg_way_is_field(key) == field && !(field && sim->model.dims == 3));
}

static void move_route(tg_snapshot *snapshot, tg_way *way) {
    tg_archive *archive = &snapshot->archive;
    tg_way saved = way ? *way : (tg_way){0};
    move_key(snapshot, &saved.key, false);
    saved.shared = tg_archive_flag(archive, saved.shared);
    saved.target = tg_archive_point(archive, saved.target);
    saved.cost = tg_archive_int(archive, saved.cost, 0, MOST_REMAINING);
    saved.stops_short = tg_archive_flag(archive, saved.stops_short);
    saved.quads = tg_archive_count(archive, saved.quads, 4);
    tg_archive_require(archive, saved.quads > 0);
    if (!way && tg_archive_is_sound(archive)) {
        way = tg_ways_add(&snapshot->sim->navigator, &saved.key, saved.quads, saved.shared);
        archive->full |= !way;
    }
    for (uint32_t i = 0; way && i < way->quads; i++) {
        Quad *waypoint = &snapshot->sim->mirror.pool.quads.items[(uint32_t)way->at + i];
        const tg_point at = tg_archive_point(archive, TG_POINT_OF(*waypoint));
        *waypoint = tg_quad_of(
            at, tg_archive_int(archive, as_waypoint(*waypoint).onward, 0, MOST_REMAINING + CELL));
        tg_archive_require(archive, (as_waypoint(*waypoint).onward & WAYPOINT_LAST) ==
                                        (i + 1 == way->quads));
    }
    if (way) {
        way->target = saved.target;
        way->cost = saved.cost;
        way->stops_short = saved.stops_short;
        tg_ways_measure(&snapshot->sim->navigator, way);
    }
}

void tg_part_routes(tg_snapshot *snapshot) {
    tg_archive *archive = &snapshot->archive;
    const tg_way_list *routes = &snapshot->sim->navigator.ways.routes;
    const uint32_t count = tg_archive_count(archive, routes->count, 18);
    for (uint32_t i = 0; i < count && tg_archive_is_sound(archive); i++) {
        move_route(snapshot, archive->loading ? NULL : routes->items[i]);
    }
}

static void note_planner_status(tg_archive *archive, throng_status status) {
    archive->full |= status == THRONG_ERROR_MEMORY;
    tg_archive_require(archive, status != THRONG_ERROR_INPUT);
}

static void move_field(tg_snapshot *snapshot, tg_way *way) {
    tg_archive *archive = &snapshot->archive;
    throng_sim *sim = snapshot->sim;
    tg_way saved = way ? *way : (tg_way){0};
    move_key(snapshot, &saved.key, true);
    saved.group = tg_archive_index(archive, saved.group, sim->model.def->group_count);
    saved.used_tick = tg_archive_index(archive, saved.used_tick, sim->mirror.tick + 1);
    if (way) {
        const size_t run = tg_archive_open_run(archive);
        archive->full |=
            !tg_map_of(&sim->navigator, way->key.map) || !tg_field_save(way->field, &archive->out);
        tg_archive_close_run(archive, run);
        return;
    }
    const tg_word_reader run = tg_archive_take_run(archive);
    tg_archive_require(archive, sim->navigator.ways.fields.count < TG_MOST_FIELDS);
    if (!tg_archive_is_sound(archive)) {
        return;
    }
    const tg_navmap *map = tg_map_of(&sim->navigator, saved.key.map);
    tg_field *field = NULL;
    note_planner_status(archive,
                        map ? tg_field_load(map, run.next, run.left, &field) : THRONG_ERROR_MEMORY);
    way = tg_archive_is_sound(archive) ? tg_fields_adopt(&sim->navigator, &saved.key, field) : NULL;
    archive->full |= !way && !archive->in.bad;
    if (way) {
        way->group = saved.group;
        way->used_tick = saved.used_tick;
    }
}

static void move_planners(tg_snapshot *snapshot, uint32_t group, tg_nav_state *nav_state) {
    tg_archive *archive = &snapshot->archive;
    throng_sim *sim = snapshot->sim;
    if (sim->model.dims == 3 && archive->loading) {
        note_planner_status(
            archive, tg_window_load(sim->navigator.maps.sky, &archive->in, &nav_state->memory));
    } else if (sim->model.dims == 3) {
        archive->full |= !tg_window_save(&nav_state->memory, &archive->out);
    } else if (!tg_archive_flag(archive, nav_state->search != NULL)) {
        return;
    } else if (!archive->loading) {
        const size_t run = tg_archive_open_run(archive);
        archive->full |= !tg_search_save(nav_state->search, &archive->out);
        tg_archive_close_run(archive, run);
    } else {
        const tg_word_reader run = tg_archive_take_run(archive);
        const tg_navmap *map = tg_map_for_group(&sim->navigator, group);
        nav_state->search = tg_search_create();
        sim->navigator.private_searches++;
        note_planner_status(archive, map && nav_state->search
                                         ? tg_search_load(nav_state->search, tg_navmap_world(map),
                                                          run.next, run.left, NULL)
                                         : THRONG_ERROR_MEMORY);
    }
}

static void move_nav_state(tg_snapshot *snapshot, uint32_t slot) {
    tg_archive *archive = &snapshot->archive;
    throng_sim *sim = snapshot->sim;
    const tg_npc_info *info = tg_info_of(&sim->mirror, slot);
    tg_nav_state *nav_state = tg_nav_state_of(&sim->navigator, slot);
    if (!nav_state) {
        archive->full = true;
        return;
    }
    if (tg_archive_flag(archive, nav_state->leads) && archive->loading) {
        tg_archive_require(archive, sim->model.def->groups[info->group].leaders > 0);
        archive->full |= tg_leader_appoint(&sim->navigator, slot) != THRONG_OK;
    }
    nav_state->goal =
        tg_archive_int(archive, nav_state->goal, 0, (int32_t)sim->model.goals.list.count - 1);
    nav_state->remaining = tg_archive_int(archive, nav_state->remaining, 0, MOST_REMAINING + CELL);
    nav_state->trail_count = tg_archive_index(archive, nav_state->trail_count, TG_TRAIL + 1);
    for (uint32_t i = 0; i < nav_state->trail_count; i++) {
        nav_state->trail[i] = tg_archive_point(archive, nav_state->trail[i]);
    }
    move_planners(snapshot, info->group, nav_state);
}

/* A way is 1 + the index of a route, or -1 - that of a field. */
static void move_holdings(tg_snapshot *snapshot, uint32_t slot) {
    tg_archive *archive = &snapshot->archive;
    const tg_ways *ways = &snapshot->sim->navigator.ways;
    tg_npc_info *info = tg_info_of(&snapshot->sim->mirror, slot);
    const tg_way *way = info->way;
    int32_t number = way ? (way->field ? -1 : 1) * (1 + (int32_t)way->index) : 0;
    number =
        tg_archive_int(archive, number, -(int32_t)ways->fields.count, (int32_t)ways->routes.count);
    if (number && archive->loading) {
        tg_ways_assign(&snapshot->sim->navigator, &info->way,
                       number > 0 ? ways->routes.items[number - 1]
                                  : ways->fields.items[-number - 1]);
    }
    if (tg_archive_flag(archive, info->nav_state != NULL)) {
        move_nav_state(snapshot, slot);
    }
}

static void move_waiting(tg_snapshot *snapshot, tg_waiting *waiting) {
    tg_archive *archive = &snapshot->archive;
    tg_snapshot_request(snapshot, &waiting->request);
    waiting->deferred = tg_archive_flag(archive, waiting->deferred);
    waiting->is_lengthy = tg_archive_flag(archive, waiting->is_lengthy);
    waiting->is_balked = tg_archive_flag(archive, waiting->is_balked);
    tg_archive_require(archive, !waiting->is_lengthy || snapshot->sim->model.dims == 2);
    if (archive->loading && tg_archive_is_sound(archive)) {
        waiting->ticket = ++tg_info_of(&snapshot->sim->mirror, waiting->request.slot)->ticket;
    }
}

static void move_queue(tg_snapshot *snapshot, tg_request_queue *queue) {
    tg_archive *archive = &snapshot->archive;
    for (size_t i = queue->head; i < queue->list.count; i++) {
        if (tg_navigator_is_awaited(&snapshot->sim->navigator, &queue->list.items[i])) {
            tg_archive_flag(archive, true);
            move_waiting(snapshot, &queue->list.items[i]);
        }
    }
    while (tg_archive_flag(archive, false) && tg_archive_is_sound(archive)) {
        tg_waiting waiting = {0};
        move_waiting(snapshot, &waiting);
        archive->full |= tg_archive_is_sound(archive) && !TG_PUSH(queue->list, waiting);
    }
}

static void move_errand(tg_snapshot *snapshot, tg_errand *errand) {
    tg_archive *archive = &snapshot->archive;
    tg_route *route = &errand->route;
    move_key(snapshot, &errand->key, false);
    errand->start = tg_archive_point(archive, errand->start);
    errand->end_count =
        (uint32_t)tg_archive_int(archive, (int32_t)errand->end_count, 1, TG_MOST_ENDS);
    for (uint32_t i = 0; i < errand->end_count; i++) {
        errand->ends[i] = tg_archive_point(archive, errand->ends[i]);
    }
    errand->next = tg_archive_index(archive, errand->next, errand->end_count);
    errand->best = tg_archive_index(archive, errand->best, errand->end_count);
    errand->has_begun = tg_archive_flag(archive, errand->has_begun);
    route->cost = (int64_t)(tg_archive_long(archive, (uint64_t)route->cost) & INT64_MAX);
    const size_t count = tg_archive_count(archive, route->points.count, 3);
    archive->full |= !TG_RESERVE(route->points, count);
    for (size_t i = 0; i < count && !archive->full; i++) {
        route->points.items[i] =
            tg_archive_point(archive, archive->loading ? (tg_point){0} : route->points.items[i]);
    }
    route->points.count = archive->full && archive->loading ? 0 : count;
}

static void move_long_search(tg_snapshot *snapshot, tg_long_search *own) {
    tg_archive *archive = &snapshot->archive;
    const tg_navigator *navigator = &snapshot->sim->navigator;
    if (!tg_archive_flag(archive,
                         own->search && tg_navigator_is_awaited(navigator, &own->waiting))) {
        return;
    }
    move_waiting(snapshot, &own->waiting);
    move_errand(snapshot, &own->errand);
    tg_archive_require(archive, own->waiting.is_lengthy);
    const tg_errand *errand = &own->errand;
    if (!archive->loading) {
        const bool has_own = tg_private_search(
            tg_info_of(navigator->mirror, own->waiting.request.slot), &errand->key);
        archive->full |=
            !(errand->has_begun && !has_own ? tg_search_save_paused(own->search, &archive->out)
                                            : TG_PUSH(archive->out, false));
    } else if (tg_archive_is_sound(archive)) {
        own->search = tg_search_create();
        archive->full |= !own->search ||
                         !tg_search_load_paused(own->search, navigator->model->world, &archive->in);
    }
}

/* The cells that were blocked in mid-run, each with its tick. */
static void move_wall_dates(tg_snapshot *snapshot) {
    tg_archive *archive = &snapshot->archive;
    tg_mirror *mirror = &snapshot->sim->mirror;
    const throng_world *world = mirror->model->world;
    const size_t cells = world->depth ? 0 : tg_world_index(world, 0, world->height);
    const uint32_t *built = archive->loading ? NULL : mirror->ground.built;
    for (size_t i = 0; built && i < cells; i++) {
        if (built[i] && world->cells[i]) {
            tg_archive_word(archive, built[i]);
            tg_archive_word(archive, (uint32_t)i);
        }
    }
    for (uint32_t tick; (tick = tg_archive_index(archive, 0, mirror->tick + 2)) != 0;) {
        const uint32_t cell = tg_archive_word(archive, 0);
        tg_archive_require(archive, cell < cells);
        if (!tg_archive_is_sound(archive)) {
            return;
        }
        archive->full |= !tg_ground_recall_wall(mirror, cell, tick);
    }
}

static void move_density(tg_archive *archive, tg_density *density) {
    archive->full |= !(archive->loading ? tg_density_load(density, &archive->in)
                                        : tg_density_save(density, &archive->out));
}

void tg_part_working(tg_snapshot *snapshot) {
    tg_archive *archive = &snapshot->archive;
    throng_sim *sim = snapshot->sim;
    tg_navigator *navigator = &sim->navigator;
    sim->mirror.params.changed_tick =
        tg_archive_int(archive, sim->mirror.params.changed_tick, 0, NEVER);
    navigator->credit = (int64_t)tg_archive_long(archive, (uint64_t)navigator->credit);
    tg_archive_require(archive, navigator->credit > INT64_MIN / 2);
    for (uint32_t group = 0; group < sim->model.def->group_count; group++) {
        tg_group_tracker *tracker = &navigator->trackers[group];
        tracker->moved = tg_archive_flag(archive, tracker->moved);
        tracker->landed_goal = tg_archive_int(archive, tracker->landed_goal, 0, TG_MAX_GOALS);
    }
    move_density(archive, &navigator->density);
    const uint32_t fields = tg_archive_count(archive, navigator->ways.fields.count, 12);
    for (uint32_t i = 0; i < fields && tg_archive_is_sound(archive); i++) {
        move_field(snapshot, archive->loading ? NULL : navigator->ways.fields.items[i]);
    }
    for (size_t i = 0; i < sim->mirror.roster.ids.count && tg_archive_is_sound(archive); i++) {
        if (sim->mirror.roster.ids.items[i].value != TG_NO_SLOT) {
            move_holdings(snapshot, sim->mirror.roster.ids.items[i].value);
        }
    }
    move_queue(snapshot, &navigator->queue);
    move_queue(snapshot, &navigator->backlog);
    for (size_t i = 0; i < TG_LONG_SEARCHES && tg_archive_is_sound(archive); i++) {
        move_long_search(snapshot, &navigator->long_searches[i]);
    }
    move_wall_dates(snapshot);
    if (archive->loading && tg_archive_is_sound(archive)) {
        archive->full |= tg_hierarchies_prepare(navigator) != THRONG_OK;
    }
}
