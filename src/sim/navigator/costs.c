/* A change of what the ground costs, and the ways that it concerns. */
#include "sim/navigator/trip.h"

/* Ways follow their terrain, but not their users to another. One who goes straight has no way. */
static throng_status renew_ways(tg_navigator *nav, const tg_paint *paint,
                                const uint8_t *like_before) {
    const tg_roster *roster = &nav->mirror->roster;
    const bool is_gate = paint->cost == TG_COST_NEVER || paint->cost == TG_COST_ONE;
    for (uint32_t slot = 0; slot < roster->used; slot++) {
        const tg_npc_info *info = &roster->infos[slot];
        const uint32_t walker = tg_walker_of(info->group);
        const bool moved = like_before[walker] != nav->mirror->terrains.like[walker];
        const bool reweighs = !is_gate && tg_set_has(&paint->walkers, walker) && !info->way;
        if (info->standing == TG_PRESENT && ((moved && info->way) || reweighs)) {
            TG_TRY(tg_orders_amend(nav, slot, (AmendCommand){.quarry = -1, .renews = 1}));
        }
    }
    return THRONG_OK;
}

throng_status tg_navigator_paint(tg_navigator *nav, tg_paint paint, throng_error *error) {
    uint8_t like_before[TG_WALKERS];
    memcpy(like_before, nav->mirror->terrains.like, sizeof like_before);
    TG_TRY(tg_terrains_paint(nav->mirror, paint, error));
    tg_maps_note_costs(nav, paint.cells);
    nav->mirror->params.changed_tick = nav->mirror->params.tick;
    if (paint.cost == TG_COST_NEVER || !paint.cost) {
        TG_TRY(tg_explain(tg_ways_break(nav, paint.cells, true), error, "a map"));
    }
    if (paint.cost != TG_COST_NEVER) {
        tg_ways_reprice(nav, paint.cells, &paint.walkers);
    }
    return tg_explain(renew_ways(nav, &paint, like_before), error, "costs");
}
