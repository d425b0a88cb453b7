#include "app/view/viewer.h"

#include <stdarg.h>

#include "app/cli/clock.h"
#include "base/file.h"

static const double MESSAGE_SECONDS = 4;

static throng_status show_session(tg_viewer *viewer, throng_error *error) {
    throng_sim *sim = viewer->session.sim;
    const throng_vec size = throng_world_size(throng_sim_world(sim));
    const throng_vec before = viewer->camera.world;
    if (size.x != before.x || size.y != before.y || size.z != before.z) {
        viewer->camera.world = size;
        viewer->camera_moved = false;
        viewer->selection.followed = false;
        viewer->brush = 0;
        tg_camera_fit(&viewer->camera, tg_viewer_margin(viewer));
    }
    viewer->has_goal = false;
    viewer->orders.squad.count = 0;
    viewer->texture_view.fresh = false;
    TG_TRY(tg_renderer_load(&viewer->renderer, sim, viewer->source.options.backend, error));
    return tg_overlay_stats_count(&viewer->stats, sim, viewer->renderer.crowd.looks, error);
}

throng_status tg_viewer_open(tg_viewer *viewer, throng_gl_loader loader, throng_error *error) {
    TG_TRY(tg_session_open(&viewer->session, &viewer->source, error));
    TG_TRY(tg_renderer_open(&viewer->renderer, loader, error));
    TG_TRY(tg_font_resize(&viewer->ui.font, &viewer->renderer.graphics, viewer->ui_scale, error));
    return show_session(viewer, error);
}

void tg_viewer_close(tg_viewer *viewer) {
    tg_texture_view_free(&viewer->texture_view, &viewer->renderer.graphics);
    tg_ui_free(&viewer->ui, &viewer->renderer.graphics);
    tg_renderer_close(&viewer->renderer);
    tg_session_close(&viewer->session);
    tg_free(viewer->stats.census.items);
    tg_free(viewer->route_ends.items);
    tg_free(viewer->orders.squad.items);
    tg_free(viewer->orders.called.items);
    tg_free(viewer->orders.bodies.items);
    tg_free(viewer->orders.slots.items);
    *viewer = (tg_viewer){0};
}

throng_status tg_viewer_restart(tg_viewer *viewer, tg_session_source source, throng_error *error) {
    tg_session session;
    if (tg_session_open(&session, &source, &viewer->problem) != THRONG_OK) {
        (void)fprintf(stderr, "%s\n", viewer->problem.message);
        /* The old one goes on, unless the GPU has stopped. */
        return throng_sim_wait(viewer->session.sim, error);
    }
    viewer->problem.status = THRONG_OK;
    tg_session_close(&viewer->session);
    viewer->session = session;
    viewer->source = source;
    return show_session(viewer, error);
}

static throng_status step(tg_viewer *viewer, throng_error *error) {
    throng_sim *sim = viewer->session.sim;
    const bool had_ended = throng_sim_ended(sim);
    const bool timed = !viewer->overlay_hidden && tg_clock() >= viewer->stats.timing.next;
    if (timed) {
        TG_TRY(throng_sim_wait(sim, error));
    }
    tg_debug_time_passes(sim, timed);
    TG_TRY(tg_session_step(&viewer->session, error));
    if (timed) {
        viewer->stats.passes = tg_debug_pass_times(sim);
        viewer->stats.times_drawing = true;
        tg_throttle_note(&viewer->stats.timing, tg_clock(), tg_clock());
    }
    if (throng_sim_ended(sim) && !had_ended) {
        viewer->paused = true;
        tg_viewer_say(viewer, "the signal %s ended the run", viewer->session.def->until);
    }
    return THRONG_OK;
}

static bool at_end(const tg_viewer *viewer) {
    return throng_sim_tick(viewer->session.sim) >= viewer->end_tick;
}

throng_status tg_viewer_step(tg_viewer *viewer, throng_error *error) {
    viewer->session.lag = 0;
    return at_end(viewer) ? THRONG_OK : step(viewer, error);
}

throng_status tg_viewer_advance(tg_viewer *viewer, double seconds, double deadline,
                                throng_error *error) {
    const double rounding = 1e-9;
    tg_session *session = &viewer->session;
    session->lag -= seconds;
    while (session->lag < -rounding && !viewer->paused && !at_end(viewer)) {
        TG_TRY(step(viewer, error));
        session->lag += 1.0 / session->def->tick_rate;
        if (tg_clock() >= deadline) {
            break;
        }
    }
    if (session->lag < 0 || viewer->paused || at_end(viewer)) {
        session->lag = 0;
    }
    return THRONG_OK;
}

void tg_viewer_say(tg_viewer *viewer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(viewer->message, sizeof viewer->message, format, arguments);
    va_end(arguments);
    viewer->message_until = tg_clock() + MESSAGE_SECONDS;
    tg_notice("%s", viewer->message);
}

const char *tg_viewer_name(const tg_viewer *viewer) {
    const char *resume = viewer->source.start.resume;
    return tg_path_name(viewer->source.path ? viewer->source.path : resume);
}
