/* Showing the behaviour language: bodies coloured by a variable, and shots in flight. */
#include "app/view/viewer.h"

enum {
    MOST_SHOTS = 50000
};

static const double SHOT_RADIUS = 0.15; /* cells */
static const double SHOT_PIXELS = 1.5;  /* at least */
static const double TRAIL_SECONDS = 0.12;
static const tg_colour FIRE = 0xffdb80ffU;

void tg_viewer_next_variable(tg_viewer *viewer) {
    const uint32_t count = throng_sim_variable_count(viewer->session.sim);
    if (count == 0) {
        tg_viewer_say(viewer, "no kind has a variable");
    }
    viewer->shown_variable = viewer->shown_variable < count ? viewer->shown_variable + 1 : 0;
}

/* The scale runs between the variable's bounds, or where it has none, the values that it has. */
static throng_status find_scale(tg_crowd *crowd, throng_error *error) {
    const throng_sim_def *def = throng_sim_get_def(crowd->sim);
    double least = INFINITY;
    double most = -INFINITY;
    for (uint32_t group = 0; group < def->group_count; group++) {
        const throng_kind_def *kind = tg_kind_of_group(def, group);
        const int32_t column = tg_kind_find_variable(kind, crowd->variable);
        const throng_group_summary *summary = NULL;
        TG_TRY(throng_sim_summary(crowd->sim, group, &summary, error));
        if (column >= 0 && summary->present) {
            const throng_variable_def *bounds = &kind->variables[column];
            least = fmin(least, bounds->min > -THRONG_MOST_VALUE ? bounds->min
                                                                 : summary->variables[column].min);
            most = fmax(most, bounds->max < THRONG_MOST_VALUE ? bounds->max
                                                              : summary->variables[column].max);
        }
    }
    crowd->least = isfinite(least) ? least : 0;
    crowd->most = most > crowd->least ? most : crowd->least + 1;
    return THRONG_OK;
}

throng_status tg_viewer_colour_by_variable(tg_viewer *viewer, bool rescale, throng_error *error) {
    tg_crowd *crowd = &viewer->renderer.crowd;
    const char *before = crowd->variable;
    crowd->variable = throng_sim_variable_name(viewer->session.sim, viewer->shown_variable - 1);
    return crowd->variable && (rescale || crowd->variable != before) ? find_scale(crowd, error)
                                                                     : THRONG_OK;
}

static throng_vec place_at(const throng_shot *shot, double tick) {
    const double flown = fmax((tick - shot->fired) / (shot->lands - shot->fired), 0);
    return (throng_vec){shot->from.x + flown * (shot->to.x - shot->from.x),
                        shot->from.y + flown * (shot->to.y - shot->from.y),
                        shot->from.z + flown * (shot->to.z - shot->from.z)};
}

throng_status tg_viewer_add_shots(tg_viewer *viewer, throng_error *error) {
    const tg_session *session = &viewer->session;
    const throng_shot *shots = NULL;
    size_t count = 0;
    if (viewer->renderer.crowd.has_lobs) {
        TG_TRY(throng_sim_shots(session->sim, THRONG_NOW, &shots, &count, error));
    }
    const double rate = session->def->tick_rate;
    const double tick = throng_sim_tick(session->sim) - session->lag * rate;
    const double radius =
        fmax(SHOT_RADIUS, SHOT_PIXELS * viewer->camera.span / viewer->camera.height);
    tg_shapes *shapes = &viewer->renderer.over;
    for (size_t i = 0; i < count && i < MOST_SHOTS; i++) {
        const throng_shot *shot = &shots[i];
        const throng_vec at = place_at(shot, tick);
        const double splash =
            tg_weapon_in(tg_kind_of_group(session->def, shot->group), shot->state).splash;
        tg_shapes_line(shapes, place_at(shot, tick - TRAIL_SECONDS * rate), at, 1,
                       tg_with_alpha(FIRE, 120));
        tg_shapes_circle(shapes, at, radius, 0, FIRE);
        if (splash > 0) {
            tg_shapes_circle(shapes, shot->to, splash, 1, tg_with_alpha(FIRE, 70));
        }
    }
    return THRONG_OK;
}
