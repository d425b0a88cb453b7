/* Chooses whom orders are for. */
#include "app/view/orders.h"
#include "app/view/selection.h"

/* Whom to add to a list. Each test that is set must pass. */
typedef struct draft {
    bool nobody;
    const uint32_t *id, *group;
    const tg_pixel *corners;
} draft;

static bool is_between(double value, double a, double b) {
    return value >= fmin(a, b) && value <= fmax(a, b);
}

static bool is_wanted(const tg_viewer *viewer, const tg_projection *projection,
                      const throng_npc *npc, draft who) {
    tg_pixel at;
    if (who.nobody || (who.id && npc->id != *who.id) || (who.group && npc->group != *who.group)) {
        return false;
    }
    return !who.corners || (tg_project(projection, tg_shown_position(viewer, npc), &at) > 0 &&
                            is_between(at.x, who.corners[0].x, who.corners[1].x) &&
                            is_between(at.y, who.corners[0].y, who.corners[1].y));
}

/* Calls the living who are in the squad or are wanted. Both lists are in order of id. */
static throng_status call(tg_viewer *viewer, draft who, throng_error *error) {
    tg_command_mode *orders = &viewer->orders;
    const tg_projection projection = tg_camera_projection(&viewer->camera);
    const throng_npc *npcs = NULL;
    size_t count = 0;
    TG_TRY(throng_sim_read_npcs(viewer->session.sim, &npcs, &count, error));
    orders->called.count = orders->bodies.count = 0;
    for (size_t i = 0, next = 0; i < count; i++) {
        while (next < orders->squad.count && orders->squad.items[next] < npcs[i].id) {
            next++;
        }
        const bool member = next < orders->squad.count && orders->squad.items[next] == npcs[i].id;
        if (npcs[i].health > 0 && (member || is_wanted(viewer, &projection, &npcs[i], who)) &&
            !(TG_PUSH(orders->called, npcs[i].id) && TG_PUSH(orders->bodies, npcs[i]))) {
            return TG_FAIL_MEMORY(error, "an order");
        }
    }
    return THRONG_OK;
}

static draft selected(const tg_selection *selection, bool whole_group) {
    return (draft){.id = selection->active && !whole_group ? &selection->id : NULL,
                   .group = selection->active ? &selection->inspection.npc.group : NULL};
}

throng_status tg_squad_call(tg_viewer *viewer, bool whole_group, throng_error *error) {
    draft who = selected(&viewer->selection, whole_group);
    who.nobody = viewer->orders.squad.count > 0;
    return call(viewer, who, error);
}

static throng_status enlist(tg_viewer *viewer, draft who, bool adds, throng_error *error) {
    tg_command_mode *orders = &viewer->orders;
    orders->squad.count = adds ? orders->squad.count : 0;
    TG_TRY(call(viewer, who, error));
    if (!TG_RESERVE(orders->squad, orders->called.count)) {
        return TG_FAIL_MEMORY(error, "a squad");
    }
    for (size_t i = 0; i < orders->called.count; i++) {
        orders->squad.items[i] = orders->called.items[i];
    }
    orders->squad.count = orders->called.count;
    tg_viewer_say(viewer, "selected %zu NPC%s", orders->squad.count,
                  orders->squad.count == 1 ? "" : "s");
    return THRONG_OK;
}

throng_status tg_squad_pick(tg_viewer *viewer, tg_pixel at, bool adds, throng_error *error) {
    TG_TRY(tg_select_at(viewer, at, error));
    return enlist(viewer, (draft){.nobody = !viewer->selection.active, .id = &viewer->selection.id},
                  adds, error);
}

/* The first of them is inspected, so that the ground is shown as it is to that one. */
throng_status tg_squad_box(tg_viewer *viewer, tg_pixel from, tg_pixel to, bool adds,
                           throng_error *error) {
    TG_TRY(enlist(viewer, (draft){.corners = (const tg_pixel[]){from, to}}, adds, error));
    viewer->selection.active = viewer->selection.followed = false;
    return viewer->orders.squad.count ? tg_select(viewer, viewer->orders.squad.items[0], error)
                                      : THRONG_OK;
}

throng_status tg_squad_take_group(tg_viewer *viewer, throng_error *error) {
    viewer->orders.on = true;
    viewer->brush = 0;
    return enlist(viewer, selected(&viewer->selection, true), false, error);
}
