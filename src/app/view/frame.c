/* Puts one picture together. */
#include "app/cli/clock.h"
#include "app/output/png.h"
#include "app/view/orders.h"
#include "app/view/selection.h"
#include "base/file.h"

/* While nothing moves, the figures are of the very tick that is shown. */
static throng_status read_back(tg_viewer *viewer, throng_error *error) {
    throng_sim *sim = viewer->session.sim;
    const tg_group_looks *looks = viewer->renderer.crowd.looks;
    const uint32_t tick = throng_sim_tick(sim);
    const bool exact = viewer->paused || viewer->quitting;
    const bool due = !viewer->overlay_hidden && tg_clock() >= viewer->stats.counting.next;
    const bool counts = viewer->stats.counted_at != tick && (exact || due);
    if (counts) {
        TG_TRY(tg_overlay_stats_count(&viewer->stats, sim, looks, error));
    }
    TG_TRY(tg_viewer_colour_by_variable(viewer, counts, error));
    return tg_texture_view_update(&viewer->texture_view, &viewer->renderer.graphics, sim, looks,
                                  exact, error);
}

/* A call on the simulation may reset the GL state, so all of them come before any drawing. */
static throng_status draw(tg_viewer *viewer, throng_error *error) {
    tg_renderer *renderer = &viewer->renderer;
    renderer->crowd.colour_by_state = viewer->colour_by_state;
    renderer->landscape.group =
        viewer->selection.active ? viewer->selection.inspection.npc.group : THRONG_NOBODY;
    TG_TRY(tg_font_resize(&viewer->ui.font, &renderer->graphics, viewer->ui_scale, error));
    if (!viewer->camera_moved) {
        tg_camera_fit(&viewer->camera, tg_viewer_margin(viewer));
    }
    TG_TRY(tg_crowd_fetch(&renderer->crowd, &renderer->graphics, &viewer->session.history.shots,
                          error));
    TG_TRY(tg_viewer_add_guides(viewer, error));
    TG_TRY(tg_viewer_add_orders(viewer, error));
    TG_TRY(tg_viewer_add_shots(viewer, error));
    TG_TRY(tg_viewer_add_inspector(viewer, error));
    TG_TRY(
        tg_renderer_draw(renderer, &viewer->camera, viewer->session.lag, viewer->ui_scale, error));
    return tg_viewer_draw_overlay(viewer, error);
}

static void take_screenshot(tg_viewer *viewer) {
    char path[32];
    unsigned number = 0;
    do {
        (void)snprintf(path, sizeof path, "throng-%u.png", ++number);
    } while (tg_file_exists(path));
    throng_error error;
    if (tg_viewer_save_picture(viewer, path, &error) == THRONG_OK) {
        tg_viewer_say(viewer, "saved %s", path);
    } else {
        tg_viewer_say(viewer, "%.200s", error.message);
    }
}

throng_status tg_viewer_draw(tg_viewer *viewer, double seconds, throng_error *error) {
    const GladGLContext *gl = &viewer->renderer.graphics.gl;
    tg_overlay_stats *stats = &viewer->stats;
    TG_TRY(tg_selection_update(viewer, seconds, error));
    TG_TRY(read_back(viewer, error));
    if (stats->times_drawing) {
        gl->Finish();
    }
    const double start = tg_clock();
    TG_TRY(draw(viewer, error));
    if (stats->times_drawing) {
        gl->Finish();
        stats->draw_ms = (tg_clock() - start) * 1000;
        stats->times_drawing = false;
    }
    if (viewer->wants_screenshot) {
        viewer->wants_screenshot = false;
        take_screenshot(viewer);
    }
    return THRONG_OK;
}

throng_status tg_viewer_save_picture(const tg_viewer *viewer, const char *path,
                                     throng_error *error) {
    const tg_target *picture = &viewer->renderer.picture;
    uint8_t *pixels = NULL;
    TG_TRY(tg_target_read(picture, &viewer->renderer.graphics, &pixels, error));
    const throng_status status = tg_png_save(path, pixels, picture->width, picture->height, error);
    tg_free(pixels);
    return status;
}
