/* Orders, as a host or an event gives them. */
#include "def/events.h"
#include "def/places.h"
#include "sim/navigator/trip.h"
#include "sim/sim.h"

/* An order that has been checked, and those whom it is for. */
typedef struct summons {
    throng_sim *sim;
    const throng_order_def *def;
    const uint32_t *ids;
    size_t count;
} summons;

static throng_status check_order(const summons *order, throng_error *error) {
    const throng_sim *sim = order->sim;
    const throng_order_def *def = order->def;
    const tg_checker checker = {sim->model.def, sim->model.world, error};
    const bool has_target = def->target != THRONG_NOBODY;
    uint32_t slot;
    TG_TRY(tg_check_ranges(&tg_order_record, def, error));
    if (has_target && def->goal.type != THRONG_PLACE_NONE) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "the order has both a goal and a target; give one");
    }
    if (def->queue && !has_target && def->goal.type == THRONG_PLACE_NONE) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "an order that is queued needs a goal or a target");
    }
    TG_TRY(has_target ? tg_roster_find_present(&sim->mirror.roster, def->target, &slot, error)
                      : THRONG_OK);
    return tg_check_shared_goal(&checker, &def->goal, order->count, def->formation, &(tg_key){""});
}

static size_t waiting_for(const throng_sim *sim, uint32_t id) {
    const tg_agenda *agenda =
        tg_info_of(&sim->mirror, tg_roster_find(&sim->mirror.roster, id))->agenda;
    return agenda ? agenda->queue.count : 0;
}

static bool moves(const throng_sim *sim, uint32_t id) {
    const tg_npc_info *info = tg_info_of(&sim->mirror, tg_roster_find(&sim->mirror.roster, id));
    return tg_archetype_of(&sim->model, info->group)->words.step > 0;
}

/* Those who take a slot, in order of id: each once, and no building. NULL without memory. */
static uint32_t *list_marchers(const summons *order, size_t *count) {
    tg_keyed_list list = {0};
    uint32_t *ids = tg_allocate(order->count, sizeof *ids);
    bool fine = ids != NULL;
    for (size_t i = 0; fine && i < order->count; i++) {
        fine = !moves(order->sim, order->ids[i]) || TG_PUSH(list, ((tg_keyed){order->ids[i], 0}));
    }
    fine = fine && tg_sort_keyed(&list);
    *count = 0;
    for (size_t i = 0; fine && i < list.count; i++) {
        if (!i || list.items[i].key != list.items[i - 1].key) {
            ids[(*count)++] = list.items[i].key;
        }
    }
    tg_free(list.items);
    if (!fine) {
        tg_free(ids);
    }
    return fine ? ids : NULL;
}

static tg_march_def march_of(const summons *order, const uint32_t *ids, size_t count) {
    const throng_order_def *def = order->def;
    return (tg_march_def){def->formation, &def->goal, def->has_facing ? &def->facing : NULL, ids,
                          count,          def->queue};
}

static throng_status add_march(const summons *order, uint32_t *march) {
    size_t count;
    uint32_t *ids = list_marchers(order, &count);
    TG_TRY(tg_allocated(ids));
    const tg_march_def def = march_of(order, ids, count);
    const throng_status status =
        count ? tg_marches_add(&order->sim->navigator, &def, march) : THRONG_OK;
    tg_free(ids);
    return status;
}

/* It waits for the GPU, to learn where the target is. */
static throng_status track(throng_sim *sim, uint32_t slot, throng_error *error) {
    TG_TRY(tg_outbox_reserve(&sim->mirror.outbox, 1, error));
    tg_outbox_add(&sim->mirror.outbox, slot, COMMAND_TRACK, (tg_point){0});
    TG_TRY(tg_mirror_flush(&sim->mirror, error));
    TG_TRY(tg_read_row(&sim->mirror, TG_LIVE, slot, error));
    return tg_navigator_note_position(&sim->navigator, slot,
                                      tg_row_position(sim->mirror.rows->items), error);
}

static throng_status find_goal(throng_sim *sim, const throng_order_def *def, tg_order *common,
                               throng_error *error) {
    tg_model *model = &sim->model;
    if (def->target != THRONG_NOBODY) {
        common->point.x = (int32_t)def->target;
        return tg_goal_of_type(model, GOAL_ORDERED_NPC, &common->goal, error);
    }
    if (def->formation || def->goal.type == THRONG_PLACE_POINTS) {
        return tg_goal_of_type(model, GOAL_OWN_POINT, &common->goal, error);
    }
    if (def->goal.type == THRONG_PLACE_POINT) {
        common->point = tg_model_point(model, def->goal.point);
        return tg_goal_of_type(model, GOAL_ORDERED_POINT, &common->goal, error);
    }
    TG_TRY(tg_sim_free_goals(sim, error));
    return tg_goal_of_place(model, &def->goal, &common->goal, error);
}

static throng_status hand_out(const summons *order, tg_order common) {
    throng_sim *sim = order->sim;
    const throng_order_def *def = order->def;
    if (def->formation) {
        TG_TRY(add_march(order, &common.march));
        common.point = common.march
                           ? sim->navigator.marches.items[common.march - 1].formation.centre
                           : common.point;
    } else if (def->has_facing) {
        common.facing = tg_facing_bits(&sim->navigator, tg_direction_at(def->facing));
    }
    for (size_t i = 0; i < order->count; i++) {
        tg_order own = common;
        own.march = own.march && moves(sim, order->ids[i]) ? own.march : 0;
        if (def->goal.type == THRONG_PLACE_POINTS) {
            own.point = tg_model_point(&sim->model, def->goal.points[i % def->goal.count]);
        }
        if (!def->queue || waiting_for(sim, order->ids[i]) < TG_MOST_QUEUED) {
            TG_TRY(tg_orders_give(&sim->navigator,
                                  tg_roster_find(&sim->mirror.roster, order->ids[i]), own,
                                  def->queue));
        }
    }
    return THRONG_OK;
}

static throng_status give(const summons *order, throng_error *error) {
    throng_sim *sim = order->sim;
    const size_t known = sim->model.goals.list.count;
    tg_order common = {.size = order->count < TG_MAX_NPCS ? (uint32_t)order->count : TG_MAX_NPCS};
    TG_TRY(find_goal(sim, order->def, &common, error));
    sim->mirror.edition++;
    TG_TRY(tg_or_fail(&sim->mirror, tg_explain(hand_out(order, common), error, "orders")));
    if (order->def->target != THRONG_NOBODY) {
        TG_TRY(
            tg_or_fail(&sim->mirror,
                       track(sim, tg_roster_find(&sim->mirror.roster, order->def->target), error)));
    }
    return tg_or_fail(&sim->mirror, tg_navigator_track_new_goals(&sim->navigator, known, error));
}

throng_status tg_sim_order_groups(throng_sim *sim, const throng_event_def *event,
                                  throng_error *error) {
    const tg_group_set groups = tg_groups_of_event(sim->model.def, event);
    const tg_keyed_list *all = &sim->mirror.roster.ids;
    TG_ARRAY(uint32_t) ids = {0};
    for (size_t i = 0; i < all->count; i++) {
        const tg_npc_info *info = all->items[i].value == TG_NO_SLOT
                                      ? NULL
                                      : tg_info_of(&sim->mirror, all->items[i].value);
        if (info && info->standing == TG_PRESENT && !info->dead &&
            tg_set_has(&groups, tg_walker_of(info->group)) && !TG_PUSH(ids, info->id)) {
            tg_free(ids.items);
            return TG_FAIL_MEMORY(error, "orders");
        }
    }
    const throng_order_def def = tg_event_order(event);
    const throng_status status = give(&(summons){sim, &def, ids.items, ids.count}, error);
    tg_free(ids.items);
    return status;
}

static throng_status give_checked(const summons *order, void *unused, throng_error *error) {
    (void)unused;
    for (size_t i = 0; order->def->queue && i < order->count; i++) {
        if (waiting_for(order->sim, order->ids[i]) >= TG_MOST_QUEUED) {
            return TG_FAIL(error, THRONG_ERROR_FULL,
                           "NPC %u has %d orders waiting, which is the most", order->ids[i],
                           TG_MOST_QUEUED);
        }
    }
    return give(order, error);
}

static throng_status preview(const summons *order, void *out, throng_error *error) {
    if (!order->def->formation || !order->def->has_facing) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "only an order with a formation and a facing has slots beforehand");
    }
    throng_vec *slots = out;
    size_t count = 0;
    uint32_t *ids = list_marchers(order, &count);
    tg_point *points = tg_allocate(count, sizeof *points);
    const tg_march_def def = march_of(order, ids, count);
    throng_status status = tg_allocated(ids && points);
    status = status == THRONG_OK && count ? tg_marches_preview(&order->sim->navigator, &def, points)
                                          : status;
    for (size_t i = 0; status == THRONG_OK && i < order->count; i++) {
        slots[i] = count ? tg_vec_of(points[i % count]) : order->def->goal.point;
    }
    tg_free(ids);
    tg_free(points);
    return tg_explain(status, error, "a formation");
}

typedef throng_status order_use(const summons *order, void *out, throng_error *error);

/* Copies a host's order into this release's layout, checks it, and passes it on. */
static throng_status take_order(summons order, order_use *use, void *out, throng_error *error) {
    TG_TRY(tg_sim_check_ids(order.sim, order.ids, order.count, error));
    tg_arena arena = {0};
    throng_order_def copy;
    throng_status status = tg_record_copy(&tg_order_record, order.def, &arena, &copy, error);
    order.def = &copy;
    status = status == THRONG_OK ? check_order(&order, error) : status;
    status = status == THRONG_OK ? use(&order, out, error) : status;
    tg_arena_free(&arena);
    return tg_sim_leave(order.sim, status);
}

throng_status throng_sim_give_order(throng_sim *sim, const uint32_t *ids, size_t count,
                                    const throng_order_def *order, throng_error *error) {
    TG_REQUIRE(sim);
    TG_REQUIRE(order);
    return take_order((summons){sim, order, ids, count}, give_checked, NULL, error);
}

throng_status throng_sim_formation_slots(throng_sim *sim, const uint32_t *ids, size_t count,
                                         const throng_order_def *order, throng_vec *slots,
                                         throng_error *error) {
    TG_REQUIRE(sim);
    TG_REQUIRE(order);
    TG_REQUIRE(slots);
    return take_order((summons){sim, order, ids, count}, preview, slots, error);
}

throng_status throng_sim_order(throng_sim *sim, const uint32_t *ids, size_t count,
                               const throng_place *goal, throng_error *error) {
    throng_order_def order = throng_default_order();
    order.goal = goal ? *goal : order.goal;
    TG_TRY(tg_sim_check_place(&order.goal, error));
    return throng_sim_give_order(sim, ids, count, &order, error);
}

throng_status throng_sim_order_chase(throng_sim *sim, const uint32_t *ids, size_t count,
                                     uint32_t target, throng_error *error) {
    TG_REQUIRE(sim);
    uint32_t slot;
    TG_TRY(tg_sim_check_ids(sim, ids, count, error));
    TG_TRY(tg_roster_find_present(&sim->mirror.roster, target, &slot, error));
    throng_order_def order = throng_default_order();
    order.target = target;
    return throng_sim_give_order(sim, ids, count, &order, error);
}

/* False for an order that leads to no one place. */
static bool find_place(const throng_sim *sim, uint32_t id, tg_order order, tg_point *place) {
    const tg_goal goal = tg_goal_at(&sim->model, order.goal);
    const tg_marcher *member =
        order.march ? tg_marcher_of(&sim->navigator.marches.items[order.march - 1], id) : NULL;
    *place = member && member->placed ? member->slot : order.point;
    if (goal.type == GOAL_ORDERED_NPC) {
        const uint32_t slot = tg_roster_find(&sim->mirror.roster, (uint32_t)order.point.x);
        *place = slot == TG_NO_SLOT ? *place : tg_info_of(&sim->mirror, slot)->last;
        return slot != TG_NO_SLOT && !tg_info_of(&sim->mirror, slot)->dead;
    }
    if (tg_goal_has(goal, GOAL_HAS_BOXES)) {
        *place = tg_box_middle(tg_goal_zone(&sim->model.goals, goal, 0), sim->model.dims);
    }
    return (member && member->placed) || tg_goal_has(goal, GOAL_ORDERED | GOAL_HAS_BOXES);
}

throng_status throng_sim_orders(throng_sim *sim, uint32_t id, throng_vec *points, size_t room,
                                size_t *count, throng_error *error) {
    TG_REQUIRE(sim);
    TG_REQUIRE(count);
    if (room) {
        TG_REQUIRE(points);
    }
    uint32_t slot;
    TG_TRY(tg_roster_find_present(&sim->mirror.roster, id, &slot, error));
    const tg_npc_info *info = tg_info_of(&sim->mirror, slot);
    const tg_order present = {.goal = info->ordered_goal,
                              .point = info->order,
                              .march = info->agenda ? info->agenda->march : 0};
    *count = 0;
    for (size_t i = 0; i <= (info->agenda ? info->agenda->queue.count : 0); i++) {
        tg_point place;
        if (find_place(sim, id, i ? info->agenda->queue.items[i - 1] : present, &place) &&
            ++*count <= room) {
            points[*count - 1] = tg_vec_of(place);
        }
    }
    return THRONG_OK;
}
