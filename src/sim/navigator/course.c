/* The course of a march: it musters, moves at the pace that its members can keep, settles and
 * halts. */
#include "sim/navigator/anchor.h"
#include "sim/navigator/trip.h"

/* The shares of its speed, in 256ths, that the anchor gives up for those who lag. It never stops
 * for them, since in a gap that would hold them up for good. */
enum {
    FOR_THE_LAST = 56,    /* in full when one is two spacings behind */
    LAGGARDS_ONE_IN = 32, /* but less where fewer than this lag */
    FOR_THE_MEAN = 100,   /* when they are one behind on average */
    FOR_A_QUEUE = 60,     /* when that is over the formation's size, as at a door */
    QUEUE_SPACINGS = 8,
    REVIEWS_A_DRESSING =
        3, /* so that all have heard of the last, and have told where it took them */
    HAND_OVER_TICKS = TG_DELAY + 2, /* in which the members hear of their next order */
    FIRST_REVIEWS = 3,  /* of settling, by which all have told how far their slots are */
    PATIENT_REVIEWS = 8 /* that it settles for while its members gain nothing */
};

int32_t tg_march_period(const tg_navigator *nav) {
    return tg_max(nav->mirror->params.tick_rate / 2, 2);
}

static throng_status begin_to_settle(tg_navigator *nav, tg_march *march) {
    tg_anchor_put(march, march->formation.centre);
    march->phase = TG_MARCH_SETTLING;
    march->step = 0;
    march->least_lag = NEVER;
    march->reviews = 0;
    march->idle_reviews = -FIRST_REVIEWS;
    return tg_ranks_dress(nav, march);
}

/* ---- Its members ----------------------------------------------------------------------------- */

static bool is_bound_to(const tg_npc_info *info, uint32_t number) {
    bool bound = info->agenda && info->agenda->march == number;
    for (size_t i = 0; info->agenda && i < info->agenda->queue.count; i++) {
        bound |= info->agenda->queue.items[i].march == number;
    }
    return bound;
}

/* Its orders then lead to the centre, should it live again. */
static void release(tg_agenda *agenda, uint32_t number) {
    agenda->march = agenda->march == number ? 0 : agenda->march;
    for (size_t i = 0; i < agenda->queue.count; i++) {
        agenda->queue.items[i].march =
            agenda->queue.items[i].march == number ? 0 : agenda->queue.items[i].march;
    }
}

static void drop_the_lost(tg_navigator *nav, tg_march *march) {
    const uint32_t number = (uint32_t)(march - nav->marches.items) + 1;
    size_t kept = 0;
    for (size_t i = 0; i < march->members.count; i++) {
        const uint32_t slot = tg_roster_find(&nav->mirror->roster, march->members.items[i].id);
        tg_npc_info *info = slot == TG_NO_SLOT ? NULL : tg_info_of(nav->mirror, slot);
        if (info && tg_is_quarry(nav, slot, info->id) && is_bound_to(info, number)) {
            march->members.items[kept++] = march->members.items[i];
        } else if (info && info->agenda) {
            release(info->agenda, number);
        }
    }
    march->reshapes |= kept < march->members.count && march->phase == TG_MARCH_MOVING;
    march->members.count = kept;
}

/* Those who have asked lately. The others are busy with something else. */
typedef struct roll_call {
    int32_t count, laggards;
    tg_fixed slowest, mean_lag, most_lag;
} roll_call;

static roll_call call_roll(const tg_navigator *nav, const tg_march *march) {
    const int32_t lately =
        nav->mirror->params.tick - TG_QUIET_PERIODS * tg_march_period(nav) - 2 * TG_DELAY;
    roll_call call = {.slowest = NEVER};
    int64_t lags = 0;
    for (size_t i = 0; i < march->members.count; i++) {
        const tg_marcher *member = &march->members.items[i];
        const tg_npc_info *info =
            tg_info_of(nav->mirror, tg_roster_find(&nav->mirror->roster, member->id));
        const State *state = tg_state_of(nav->model, info->group, info->state);
        if (member->heard && member->heard >= lately && tg_march_of(nav, info) == march) {
            const int64_t step = tg_archetype_of(nav->model, info->group)->words.step;
            const int32_t pace =
                any_of(state->does, ACTION_TRAVELS) && state->pace ? state->pace : UNIT;
            call.slowest = tg_min(call.slowest, (tg_fixed)(step * pace / UNIT));
            call.most_lag = tg_max(call.most_lag, member->lag);
            lags += member->lag;
            call.count++;
            call.laggards += member->lag > march->formation.spacing;
        }
    }
    call.mean_lag = (tg_fixed)(lags / tg_max(call.count, 1));
    return call;
}

/* ---- Its phases ------------------------------------------------------------------------------ */

static int64_t given_up(int64_t share, tg_fixed lag, int64_t full) {
    return lag < full ? share * lag / full : share;
}

static tg_fixed pace_of(const tg_march *march, const tg_navmap *map, roll_call call) {
    const int64_t spacing = march->formation.spacing;
    const int32_t concern = tg_min((call.laggards + 1) * LAGGARDS_ONE_IN, call.count);
    const int64_t for_the_last =
        (int64_t)tg_sqrt((uint64_t)FOR_THE_LAST * FOR_THE_LAST * (uint64_t)concern /
                         (uint64_t)tg_max(call.count, 1));
    const int64_t share =
        256 - given_up(for_the_last, call.most_lag, 2 * spacing) -
        given_up(FOR_THE_MEAN, call.mean_lag, spacing) -
        given_up(FOR_A_QUEUE, call.mean_lag, march->radius + QUEUE_SPACINGS * spacing);
    const int64_t cost = tg_cost_under(map, march->anchor);
    return call.count ? tg_max((tg_fixed)(call.slowest * share * TG_COST_ONE / (256 * cost)), 1)
                      : 0;
}

/* Its way is planned anew each time, and so follows every change of the world. With no way, each
 * member is left to find its own. */
static throng_status steer(tg_navigator *nav, tg_march *march, roll_call call) {
    const tg_point goal = march->formation.centre;
    const tg_navmap *map;
    TG_TRY(tg_ranks_map(nav, march, &map));
    march->way.points.count = 0;
    tg_point from = march->anchor;
    if (map && (tg_navmap_line_is_clear(map, from, from) || tg_navmap_enter(map, from, &from))) {
        TG_TRY(tg_plan_stretch(nav, map, tg_speed_of_step(nav, call.slowest), from, goal,
                               &march->way));
    } else if (!map && tg_sky_is_clear(nav->maps.sky, from, goal, march->radius)) {
        TG_TRY(tg_allocated(TG_PUSH(march->way.points, goal)));
    }
    tg_anchor_skip_first_node(march, map);
    march->stranded = map && !march->way.points.count;
    march->step = pace_of(march, map, call);
    return march->way.points.count ? THRONG_OK : begin_to_settle(nav, march);
}

/* Those who are about as near to the goal as to each other form up there. */
static throng_status set_out(tg_navigator *nav, tg_march *march) {
    const tg_navmap *map;
    tg_fixed spread;
    TG_TRY(tg_ranks_map(nav, march, &map));
    tg_anchor_put(march, tg_anchor_middle(march, map, &spread));
    const tg_point way = {march->formation.centre.x - march->anchor.x,
                          march->formation.centre.y - march->anchor.y, 0};
    const tg_fixed far = tg_distance(way, (tg_point){0});
    if (!march->has_facing && far > TG_ONE / 16) {
        march->formation.facing = (tg_point){(tg_fixed)((int64_t)way.x * TG_ONE / far),
                                             (tg_fixed)((int64_t)way.y * TG_ONE / far), 0};
    }
    march->phase = TG_MARCH_MOVING;
    TG_TRY(tg_ranks_form(nav, march));
    tg_anchor_centre(march, map);
    for (size_t i = 0; i < march->members.count; i++) {
        tg_marcher *member = &march->members.items[i];
        member->lag = member->located ? tg_distance(member->at, member->offset) : 0;
    }
    return far <= spread ? begin_to_settle(nav, march) : THRONG_OK;
}

/* Those with more orders go on to the next as one, a little before the anchor is there. */
static throng_status hand_over(tg_navigator *nav, tg_march *march) {
    for (size_t i = 0; i < march->members.count; i++) {
        const tg_marcher *member = &march->members.items[i];
        const uint32_t slot = tg_roster_find(&nav->mirror->roster, member->id);
        const tg_npc_info *info = tg_info_of(nav->mirror, slot);
        if (tg_march_of(nav, info) == march && info->agenda->queue.count) {
            TG_TRY(tg_orders_go_on(nav, slot));
            tg_march *next = tg_march_of(nav, info);
            tg_marcher *later = tg_marcher_of(next, member->id);
            if (later && member->located) {
                tg_march_hear(nav, next, later, tg_point_add(march->anchor, member->at));
            }
        }
    }
    return THRONG_OK;
}

/* Near the goal it takes the shape that fits there, so that it is not crushed against a wall. */
static throng_status take_last_shape(tg_navigator *nav, tg_march *march) {
    bool changed = false;
    for (size_t i = 0; i < march->members.count; i++) {
        tg_marcher *member = &march->members.items[i];
        const tg_point offset = tg_point_sub(member->slot, march->formation.centre);
        changed |= !tg_same_point(offset, member->offset);
        member->offset = offset;
    }
    march->reviews = changed ? 0 : march->reviews;
    return changed ? tg_ranks_dress(nav, march) : THRONG_OK;
}

static throng_status review_moving(tg_navigator *nav, tg_march *march, roll_call call) {
    if (tg_distance(march->anchor, march->formation.centre) < 2 * (int64_t)march->radius) {
        TG_TRY(take_last_shape(nav, march));
    }
    TG_TRY(steer(nav, march, call));
    if (march->phase != TG_MARCH_MOVING || !march->step || march->way.points.count > 2) {
        return THRONG_OK;
    }
    const int32_t ticks =
        tg_distance(march->anchor, march->formation.centre) / march->step - HAND_OVER_TICKS;
    if (ticks > 0) {
        march->review_tick = nav->mirror->params.tick + tg_min(ticks, tg_march_period(nav));
        return THRONG_OK;
    }
    return call.mean_lag < 2 * march->formation.spacing ? hand_over(nav, march) : THRONG_OK;
}

static void review_settling(tg_march *march, roll_call call) {
    if (march->stranded && !call.count) {
        return;
    }
    if (call.most_lag < march->formation.spacing / 2 && march->idle_reviews > -FIRST_REVIEWS) {
        march->phase = TG_MARCH_HALTED;
    }
    const tg_fixed gain = march->formation.spacing / (4 * tg_max(call.count, 1));
    const bool gains = march->idle_reviews >= 0 && call.mean_lag < march->least_lag - gain;
    march->least_lag = gains ? call.mean_lag : march->least_lag;
    march->idle_reviews = gains ? 0 : march->idle_reviews + 1;
    if (march->idle_reviews >= PATIENT_REVIEWS) {
        march->phase = TG_MARCH_HALTED;
    }
}

static bool has_heard(const tg_march *march) {
    bool heard = false;
    for (size_t i = 0; i < march->members.count && !heard; i++) {
        heard = march->members.items[i].heard != 0;
    }
    return heard;
}

/* Gives whether any slot is now in a wall. */
static throng_status is_built_over(tg_navigator *nav, const tg_march *march, bool *found) {
    for (size_t i = 0; i < march->members.count && !*found && nav->model->dims == 2; i++) {
        const tg_marcher *member = &march->members.items[i];
        const tg_navmap *map = tg_map_with(
            nav, tg_info_of(nav->mirror, tg_roster_find(&nav->mirror->roster, member->id))->group,
            TG_STAMP_NONE);
        TG_TRY(tg_allocated(map));
        *found = member->placed && !tg_navmap_line_is_clear(map, member->slot, member->slot);
    }
    return THRONG_OK;
}

static throng_status follow_world(tg_navigator *nav, tg_march *march) {
    const tg_params *params = &nav->mirror->params;
    if (params->changed_tick + tg_march_period(nav) < params->tick ||
        march->phase == TG_MARCH_MUSTERING) {
        return THRONG_OK;
    }
    if (march->stranded && march->phase == TG_MARCH_SETTLING) {
        tg_anchor_put(march, (tg_point){0});
        march->phase = TG_MARCH_MUSTERING;
        return THRONG_OK;
    }
    return is_built_over(nav, march, &march->reshapes);
}

/* What its members told is TG_DELAY ticks old, so it starts that far on. */
static throng_status start(tg_navigator *nav, tg_march *march) {
    TG_TRY(set_out(nav, march));
    TG_TRY(march->phase == TG_MARCH_MOVING ? review_moving(nav, march, call_roll(nav, march))
                                           : THRONG_OK);
    const tg_point before = march->anchor;
    tg_anchor_step(march, TG_DELAY * march->step);
    tg_anchor_leave_members(march, before);
    return THRONG_OK;
}

static throng_status review(tg_navigator *nav, tg_march *march) {
    drop_the_lost(nav, march);
    march->review_tick = nav->mirror->params.tick + tg_march_period(nav);
    if (!march->members.count) {
        tg_march_vacate(march);
        return THRONG_OK;
    }
    TG_TRY(follow_world(nav, march));
    if (march->phase == TG_MARCH_MUSTERING) {
        return has_heard(march) ? start(nav, march) : THRONG_OK;
    }
    if (march->reshapes) {
        TG_TRY(tg_ranks_form(nav, march));
    } else if (march->phase != TG_MARCH_HALTED && ++march->reviews % REVIEWS_A_DRESSING == 0) {
        TG_TRY(tg_ranks_dress(nav, march));
    }
    if (march->phase == TG_MARCH_MOVING) {
        return review_moving(nav, march, call_roll(nav, march));
    }
    if (march->phase == TG_MARCH_SETTLING) {
        review_settling(march, call_roll(nav, march));
    }
    return THRONG_OK;
}

/* A way that ends short of the goal, and at no link, is planned on at the next review. */
static throng_status move_anchor(tg_navigator *nav, tg_march *march) {
    tg_stretch *way = &march->way;
    tg_anchor_step(march, march->step);
    if (way->points.count) {
        return THRONG_OK;
    }
    if (way->link >= 0) {
        tg_anchor_put(march, tg_world_link_end(nav->model->world, (size_t)way->link ^ 1));
        way->link = -1;
    }
    march->review_tick = 0;
    if (tg_same_point(march->anchor, march->formation.centre)) {
        drop_the_lost(nav, march);
        return begin_to_settle(nav, march);
    }
    return THRONG_OK;
}

/* One that hands over makes the next due, and that sets out in the same tick. */
throng_status tg_marches_advance(tg_navigator *nav) {
    tg_marches *marches = &nav->marches;
    for (size_t i = 0; i < marches->count; i++) {
        TG_TRY(marches->items[i].phase == TG_MARCH_MOVING ? move_anchor(nav, &marches->items[i])
                                                          : THRONG_OK);
    }
    for (size_t i = 0; i < 2 * marches->count; i++) {
        tg_march *march = &marches->items[i % marches->count];
        if (march->phase != TG_MARCH_VACANT && nav->mirror->params.tick >= march->review_tick) {
            TG_TRY(review(nav, march));
        }
    }
    return THRONG_OK;
}
