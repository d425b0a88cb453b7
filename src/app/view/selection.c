#include "app/view/selection.h"

#include "app/output/explain.h"
#include "app/output/geometry.h"
#include "throng_internal.h"

static const double PICK_PIXELS = 10;  /* how far a click may miss a body */
static const double FOLLOW_RADII = 80; /* the span of a following camera */
static const double FOLLOW_PITCH = 0.3;
static const double SWING_SECONDS = 0.7; /* for the camera to come round behind a turn */

throng_vec tg_shown_position(const tg_viewer *viewer, const throng_npc *npc) {
    const double lag = viewer->session.lag;
    return (throng_vec){npc->position.x - npc->velocity.x * lag,
                        npc->position.y - npc->velocity.y * lag,
                        npc->position.z - npc->velocity.z * lag};
}

throng_status tg_selection_print(const tg_viewer *viewer, tg_sink *sink, throng_error *error) {
    const tg_inspection *inspection = &viewer->selection.inspection;
    TG_TRY(tg_explain_npc(sink, viewer->session.sim, inspection, error));
    tg_history_print(&viewer->session.history, sink, viewer->session.def, inspection->npc.id);
    return THRONG_OK;
}

static throng_status inspect(tg_viewer *viewer, uint32_t id, throng_error *error) {
    tg_session *session = &viewer->session;
    TG_TRY(tg_debug_inspect(session->sim, id, &viewer->selection.inspection, error));
    return tg_history_collect(&session->history, session->sim, THRONG_NOW, error);
}

throng_status tg_select(tg_viewer *viewer, uint32_t id, throng_error *error) {
    TG_TRY(inspect(viewer, id, error));
    viewer->selection.active = true;
    viewer->selection.id = id;
    return tg_selection_print(viewer, &(tg_sink){.file = stderr}, error);
}

throng_status tg_npc_at(const tg_viewer *viewer, tg_pixel at, const throng_npc **best,
                        throng_error *error) {
    const throng_sim_def *def = viewer->session.def;
    const tg_projection projection = tg_camera_projection(&viewer->camera);
    double radii[TG_MAX_GROUPS] = {0};
    for (uint32_t group = 0; group < def->group_count; group++) {
        radii[group] = tg_kind_of_group(def, group)->radius;
    }
    const throng_npc *npcs = NULL;
    size_t count = 0;
    TG_TRY(throng_sim_read_npcs(viewer->session.sim, &npcs, &count, error));
    *best = NULL;
    double least = 1;
    for (size_t i = 0; i < count; i++) {
        tg_pixel centre;
        const double scale = tg_project(&projection, tg_shown_position(viewer, &npcs[i]), &centre);
        const double reach = fmax(radii[npcs[i].group] * scale, PICK_PIXELS * viewer->ui_scale);
        const double miss = hypot(centre.x - at.x, centre.y - at.y) / reach;
        const double rank = npcs[i].health > 0 ? miss : (1 + miss) / 2; /* the living lie on top */
        if (scale > 0 && rank < least) {
            *best = &npcs[i];
            least = rank;
        }
    }
    return THRONG_OK;
}

throng_status tg_select_at(tg_viewer *viewer, tg_pixel at, throng_error *error) {
    const throng_npc *best = NULL;
    TG_TRY(tg_npc_at(viewer, at, &best, error));
    if (!best) {
        viewer->selection.active = viewer->selection.followed = false;
        return THRONG_OK;
    }
    return tg_select(viewer, best->id, error);
}

throng_status tg_selection_follow(tg_viewer *viewer, throng_error *error) {
    tg_selection *selection = &viewer->selection;
    if (!selection->active) {
        const throng_npc *npcs = NULL;
        size_t count = 0;
        TG_TRY(throng_sim_read_npcs(viewer->session.sim, &npcs, &count, error));
        if (count == 0) {
            tg_viewer_say(viewer, "there is no NPC to follow");
            return THRONG_OK;
        }
        TG_TRY(tg_select(viewer, npcs[0].id, error));
    }
    const throng_npc *npc = &selection->inspection.npc;
    const double radius = tg_kind_of_group(viewer->session.def, npc->group)->radius;
    selection->followed = true;
    selection->heading = tg_radians(npc->heading);
    viewer->camera_moved = true;
    viewer->camera.span = fmin(viewer->camera.span, FOLLOW_RADII * radius);
    viewer->camera.yaw = selection->heading;
    viewer->camera.pitch = FOLLOW_PITCH;
    return THRONG_OK;
}

throng_status tg_selection_update(tg_viewer *viewer, double seconds, throng_error *error) {
    tg_selection *selection = &viewer->selection;
    if (!selection->active) {
        return THRONG_OK;
    }
    const throng_status status = inspect(viewer, selection->id, error);
    if (status == THRONG_ERROR_STALE) {
        selection->active = selection->followed = false;
        tg_viewer_say(viewer, "NPC %u is no longer present", selection->id);
        return THRONG_OK;
    }
    if (status == THRONG_OK && selection->followed) {
        const throng_npc *npc = &selection->inspection.npc;
        const double behind = remainder(tg_radians(npc->heading) - selection->heading, 2 * TG_PI);
        const double swing = behind * (1 - exp(-seconds / SWING_SECONDS));
        selection->heading += swing;
        viewer->camera.yaw += swing;
        viewer->camera.target = tg_shown_position(viewer, npc);
    }
    return status;
}
