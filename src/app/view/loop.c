#include "app/view/loop.h"

#include "app/cli/clock.h"
#include "app/cli/interrupt.h"
#include "base/text.h"

static const double IDLE_SECONDS = 0.1;      /* between frames, while paused and left alone */
static const double STEPPING_SECONDS = 0.03; /* in a frame; past it the run slows, not the window */
static const double LONGEST_FRAME = 0.25;    /* time lost in a longer one is not made up */

static throng_status take_events(tg_loop *loop, double patience, throng_error *error) {
    tg_os_window *window = &loop->window;
    tg_viewer *viewer = &loop->viewer;
    tg_os_window_poll(window, patience);
    viewer->quitting = viewer->quitting || window->closed;
    if (window->width > 0 && window->height > 0 && !loop->recorder.path) {
        viewer->camera.width = window->width;
        viewer->camera.height = window->height;
        viewer->ui_scale = loop->own_scale ? viewer->ui_scale : fmax(window->scale, 1);
    }
    for (size_t i = 0; i < window->events.count; i++) {
        const tg_ui_event *event = &window->events.items[i];
        TG_TRY(event->type == TG_UI_EVENT_KEY ? tg_viewer_key(viewer, event->key, error)
                                              : tg_viewer_point(viewer, event, error));
    }
    return THRONG_OK;
}

static throng_status reload(tg_viewer *viewer, throng_error *error) {
    tg_session_source source = viewer->source;
    source.start.resume = NULL;
    TG_TRY(tg_viewer_restart(viewer, source, error));
    if (viewer->problem.status == THRONG_OK) {
        tg_viewer_say(viewer, "reloaded %s", tg_viewer_name(viewer));
    }
    return THRONG_OK;
}

static throng_status advance(tg_loop *loop, double seconds, throng_error *error) {
    tg_viewer *viewer = &loop->viewer;
    if (loop->stress.target > 0 && !viewer->paused) {
        return tg_viewer_step(viewer, error);
    }
    const double deadline = loop->frame_seconds > 0 ? INFINITY : tg_clock() + STEPPING_SECONDS;
    return tg_viewer_advance(viewer, seconds, deadline, error);
}

static throng_status record(tg_loop *loop, throng_error *error) {
    const tg_renderer *renderer = &loop->viewer.renderer;
    uint8_t *pixels = NULL;
    TG_TRY(tg_target_read(&renderer->picture, &renderer->graphics, &pixels, error));
    const throng_status status = tg_recorder_add(&loop->recorder, pixels, error);
    tg_free(pixels);
    return status;
}

static void show(tg_loop *loop) {
    const tg_viewer *viewer = &loop->viewer;
    const tg_renderer *renderer = &viewer->renderer;
    if (!loop->window.handle) {
        renderer->graphics.gl.Finish();
        return;
    }
    char state[64];
    char title[512];
    if (viewer->paused) {
        (void)snprintf(state, sizeof state, "paused at tick %u",
                       throng_sim_tick(viewer->session.sim));
    } else {
        (void)snprintf(state, sizeof state, "speed x%s", tg_format_number(viewer->speed, 3).text);
    }
    (void)snprintf(title, sizeof title, "%s - %s - Throng", tg_viewer_name(viewer), state);
    tg_target_copy(&renderer->picture, &renderer->graphics, 0, loop->window.width,
                   loop->window.height);
    tg_os_window_swap(&loop->window, title);
}

/* Once a trial is measured, starts the next. A count that cannot be started has missed. */
static throng_status stress(tg_loop *loop, double seconds, throng_error *error) {
    tg_viewer *viewer = &loop->viewer;
    tg_stress_trial trial = {(uint32_t)tg_starting_count(viewer->session.def),
                             tg_stress_frame(&loop->stress, seconds)};
    if (trial.fps == 0) {
        return THRONG_OK;
    }
    tg_viewer_say(viewer, "%u NPCs: %.1f FPS", trial.count, trial.fps);
    const double multiple_of_one = viewer->source.multiple / trial.count;
    do {
        trial = (tg_stress_trial){tg_stress_next(&loop->stress, trial), 0};
        if (trial.count == 0) {
            viewer->quitting = loop->stress.finished = true;
            return THRONG_OK;
        }
        tg_session_source source = viewer->source;
        source.multiple = multiple_of_one * trial.count;
        TG_TRY(tg_viewer_restart(viewer, source, error));
    } while (viewer->problem.status != THRONG_OK);
    viewer->paused = false;
    return THRONG_OK;
}

static bool is_last_frame(tg_loop *loop) {
    const tg_viewer *viewer = &loop->viewer;
    const throng_sim *sim = viewer->session.sim;
    const bool counted_out = loop->frames_left != TG_UNSET && --loop->frames_left == 0;
    const bool has_end = viewer->end_tick != UINT32_MAX;
    return counted_out || viewer->quitting || tg_interrupted() ||
           throng_sim_tick(sim) >= viewer->end_tick || (has_end && throng_sim_ended(sim));
}

/* `elapsed` is how long the frame before took. */
static throng_status frame(tg_loop *loop, double elapsed, throng_error *error) {
    tg_viewer *viewer = &loop->viewer;
    if (tg_watch_changed(&loop->watch, tg_clock())) {
        TG_TRY(reload(viewer, error));
    }
    const double shown =
        loop->frame_seconds > 0 ? loop->frame_seconds : fmin(elapsed, LONGEST_FRAME);
    const double seconds = viewer->paused ? 0 : shown * viewer->speed;
    TG_TRY(advance(loop, seconds, error));
    viewer->quitting = is_last_frame(loop);
    TG_TRY(tg_viewer_draw(viewer, seconds, error));
    if (loop->recorder.path) {
        TG_TRY(record(loop, error));
    }
    show(loop);
    return THRONG_OK;
}

throng_status tg_loop_run(tg_loop *loop, throng_error *error) {
    tg_viewer *viewer = &loop->viewer;
    double elapsed = 0;
    do {
        const bool idle = viewer->paused && loop->frames_left == TG_UNSET && !loop->recorder.path;
        const double start = tg_clock();
        if (loop->window.handle) {
            TG_TRY(take_events(loop, idle ? IDLE_SECONDS : 0, error));
        }
        const uint32_t steps = viewer->session.steps;
        TG_TRY(frame(loop, elapsed, error));
        elapsed = idle ? 0 : tg_clock() - start;
        if (!idle && viewer->session.steps >= steps) {
            tg_overlay_stats_frame(&viewer->stats, elapsed, viewer->session.steps - steps);
        }
        if (loop->stress.target > 0 && !viewer->paused && !viewer->quitting) {
            TG_TRY(stress(loop, elapsed, error));
        }
    } while (!viewer->quitting);
    return THRONG_OK;
}
