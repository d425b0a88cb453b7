/* What hosts and events have given: costs that were painted, orders that wait, and formations. */
#include "sim/snapshot/parts.h"

enum {
    FURTHEST = 2 * TG_MAX_WORLD_SIDE * TG_ONE /* that any offset reaches */
};

static void move_paint(tg_snapshot *snapshot, tg_paint *paint) {
    tg_archive *archive = &snapshot->archive;
    const throng_world *world = snapshot->sim->model.world;
    tg_cells *cells = &paint->cells;
    cells->x0 = tg_archive_int(archive, cells->x0, 0, world->width);
    cells->y0 = tg_archive_int(archive, cells->y0, 0, world->height);
    cells->x1 = tg_archive_int(archive, cells->x1, cells->x0, world->width);
    cells->y1 = tg_archive_int(archive, cells->y1, cells->y0, world->height);
    paint->cost = tg_archive_index(archive, paint->cost, TG_COST_NEVER + 1);
    for (size_t i = 0; i < TG_COUNT_OF(paint->walkers.words); i++) {
        paint->walkers.words[i] = tg_archive_word(archive, paint->walkers.words[i]);
    }
    tg_archive_require(archive, !world->depth && (!paint->cost || paint->cost >= TG_COST_ONE) &&
                                    tg_check_weigh_costs(snapshot->sim->model.def, &paint->walkers,
                                                         NULL) == THRONG_OK);
}

/* Gives a list its saved length, with zeros for the items that are to be loaded. */
#define MOVE_LENGTH(archive, list, item_words)                                                     \
    do {                                                                                           \
        const uint32_t length = tg_archive_count(archive, (list).count, item_words);               \
        if ((archive)->loading && length) {                                                        \
            (list).items = tg_allocate(length, sizeof *(list).items);                              \
            (list).count = (list).capacity = (list).items ? length : 0;                            \
            (archive)->full |= !(list).items;                                                      \
        }                                                                                          \
    } while (0)

void tg_part_costs(tg_snapshot *snapshot) {
    tg_mirror *mirror = &snapshot->sim->mirror;
    tg_paints *painted = &mirror->terrains.painted;
    MOVE_LENGTH(&snapshot->archive, *painted, 13);
    for (size_t i = 0; i < painted->count; i++) {
        move_paint(snapshot, &painted->items[i]);
    }
    if (snapshot->archive.loading && painted->count && tg_snapshot_is_sound(snapshot)) {
        tg_snapshot_try(snapshot, tg_terrains_refresh(mirror, tg_world_all(mirror->model->world),
                                                      snapshot->error));
    }
}

static tg_point move_offset(tg_archive *archive, tg_point offset, int32_t most) {
    offset.x = tg_archive_int(archive, offset.x, -most, most);
    offset.y = tg_archive_int(archive, offset.y, -most, most);
    offset.z = tg_archive_int(archive, offset.z, -most, most);
    return offset;
}

static void move_marcher(tg_archive *archive, tg_marcher *member) {
    member->id = tg_archive_word(archive, member->id);
    member->heard = tg_archive_int(archive, member->heard, 0, NEVER);
    member->arrived = tg_archive_int(archive, member->arrived, 0, NEVER);
    member->located = tg_archive_flag(archive, member->located);
    member->placed = tg_archive_flag(archive, member->placed);
    member->at = move_offset(archive, member->at, FURTHEST);
    member->offset = move_offset(archive, member->offset, FURTHEST / 2);
    member->slot = tg_archive_point(archive, member->slot);
    member->lag = tg_archive_int(archive, member->lag, 0, NEVER);
}

static void move_formation(tg_archive *archive, tg_formation *formation) {
    formation->shape =
        (throng_shape)tg_archive_index(archive, formation->shape, THRONG_SHAPE_RING + 1);
    formation->columns = tg_archive_index(archive, formation->columns, TG_MAX_NPCS + 1);
    formation->spacing = tg_archive_int(archive, formation->spacing, 0, TG_MAX_SIGHT * TG_ONE);
    formation->centre = tg_archive_point(archive, formation->centre);
    formation->facing = move_offset(archive, formation->facing, 2 * TG_ONE);
}

static void move_march(tg_snapshot *snapshot, tg_march *march) {
    tg_archive *archive = &snapshot->archive;
    const tg_model *model = &snapshot->sim->model;
    march->phase = (tg_march_phase)tg_archive_index(archive, march->phase, TG_MARCH_PHASES);
    if (march->phase == TG_MARCH_VACANT) {
        return;
    }
    march->group = tg_archive_int(archive, march->group, -1, (int32_t)model->def->group_count - 1);
    move_formation(archive, &march->formation);
    tg_archive_require(archive, march->formation.spacing || march->phase == TG_MARCH_MUSTERING);
    march->has_facing = tg_archive_flag(archive, march->has_facing);
    march->stranded = tg_archive_flag(archive, march->stranded);
    march->reshapes = tg_archive_flag(archive, march->reshapes);
    march->anchor = tg_archive_point(archive, march->anchor);
    march->step = tg_archive_int(archive, march->step, 0, TG_FASTEST);
    march->radius = tg_archive_int(archive, march->radius, 0, FURTHEST);
    march->review_tick = tg_archive_int(archive, march->review_tick, 0, NEVER);
    march->reviews = tg_archive_int(archive, march->reviews, 0, TG_LAST_TICK);
    march->idle_reviews = tg_archive_int(archive, march->idle_reviews, -TG_LAST_TICK, TG_LAST_TICK);
    march->least_lag = tg_archive_int(archive, march->least_lag, 0, NEVER);
    march->way.link =
        tg_archive_int(archive, march->way.link, -1, 2 * (int32_t)model->world->links.count - 1);
    MOVE_LENGTH(archive, march->way.points, 3);
    for (size_t i = 0; i < march->way.points.count; i++) {
        march->way.points.items[i] = tg_archive_point(archive, march->way.points.items[i]);
    }
    MOVE_LENGTH(archive, march->members, 15);
    for (size_t i = 0; i < march->members.count; i++) {
        move_marcher(archive, &march->members.items[i]);
        tg_archive_require(archive,
                           !i || march->members.items[i].id > march->members.items[i - 1].id);
    }
}

static uint32_t move_march_number(tg_snapshot *snapshot, uint32_t number, uint32_t id) {
    const tg_marches *marches = &snapshot->sim->navigator.marches;
    number = tg_archive_index(&snapshot->archive, number, marches->count + 1);
    tg_archive_require(&snapshot->archive,
                       !number || tg_marcher_of(&marches->items[number - 1], id));
    return number;
}

static void move_order(tg_snapshot *snapshot, tg_order *order, uint32_t id) {
    tg_archive *archive = &snapshot->archive;
    order->goal =
        tg_archive_int(archive, order->goal, 0, (int32_t)snapshot->sim->model.goals.list.count - 1);
    order->point.x = tg_archive_int(archive, order->point.x, 0, NEVER);
    order->point.y = tg_archive_int(archive, order->point.y, 0, archive->size.y);
    order->point.z = tg_archive_int(archive, order->point.z, 0, archive->size.z);
    order->size = tg_archive_index(archive, order->size, TG_MAX_NPCS + 1);
    order->facing = tg_archive_int(archive, order->facing, 0, BID_FACING) & BID_FACING;
    order->march = move_march_number(snapshot, order->march, id);
}

static void move_agenda(tg_snapshot *snapshot, uint32_t slot) {
    tg_archive *archive = &snapshot->archive;
    tg_npc_info *info = tg_info_of(&snapshot->sim->mirror, slot);
    info->ordinal = tg_archive_word(archive, info->ordinal);
    info->ordered_goal = (uint16_t)tg_archive_index(archive, info->ordered_goal,
                                                    snapshot->sim->model.goals.list.count);
    info->order_count = (uint8_t)tg_archive_index(archive, info->order_count, 256);
    if (!tg_archive_flag(archive, info->agenda != NULL)) {
        return;
    }
    tg_agenda *agenda = tg_agenda_of(&snapshot->sim->navigator, slot);
    if (!agenda) {
        archive->full = true;
        return;
    }
    agenda->march = move_march_number(snapshot, agenda->march, info->id);
    agenda->since = tg_archive_int(archive, agenda->since, 0, NEVER);
    MOVE_LENGTH(archive, agenda->queue, 7);
    for (size_t i = 0; i < agenda->queue.count; i++) {
        move_order(snapshot, &agenda->queue.items[i], info->id);
    }
}

void tg_part_orders(tg_snapshot *snapshot) {
    tg_archive *archive = &snapshot->archive;
    throng_sim *sim = snapshot->sim;
    tg_marches *marches = &sim->navigator.marches;
    const bool used = tg_archive_flag(archive, sim->mirror.params.features & FEATURE_ORDERS);
    sim->mirror.params.features |= used ? FEATURE_ORDERS : 0;
    MOVE_LENGTH(archive, *marches, 1);
    for (size_t i = 0; i < marches->count && tg_archive_is_sound(archive); i++) {
        move_march(snapshot, &marches->items[i]);
    }
    for (size_t i = 0; i < sim->mirror.roster.ids.count && tg_archive_is_sound(archive); i++) {
        if (sim->mirror.roster.ids.items[i].value != TG_NO_SLOT) {
            move_agenda(snapshot, sim->mirror.roster.ids.items[i].value);
        }
    }
}

void tg_snapshot_infer_orders(tg_snapshot *snapshot) {
    tg_mirror *mirror = &snapshot->sim->mirror;
    uint32_t counts[TG_MAX_GROUPS] = {0};
    for (uint32_t slot = 0; slot < mirror->roster.used; slot++) {
        tg_row *row = &snapshot->rows[slot];
        tg_npc_info *info = tg_info_of(mirror, slot);
        info->ordinal = counts[info->group]++;
        info->ordered_goal = (uint16_t)ordered_goal(*row);
        if (info->ordered_goal) {
            const bool has_target =
                tg_goal_at(mirror->model, info->ordered_goal).type == GOAL_ORDERED_NPC;
            row->leg |= (row->flags & NPC_ARRIVED ? 0 : BID_ORDERED) | (has_target ? BID_AFTER : 0);
            mirror->params.features |= FEATURE_ORDERS;
        }
    }
}
