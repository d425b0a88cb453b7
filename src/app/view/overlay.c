/* The panels over the picture: figures and keys, the selected NPC, messages and errors. */
#include "app/cli/clock.h"
#include "app/cli/engine.h"
#include "app/view/selection.h"
#include "base/text.h"

enum {
    NPC_COLUMNS = 50,
    NPC_BYTES = 16384, /* more than a screen holds */
    PROBLEM_COLUMNS = 90,
    KEY_ROWS = 12 /* at most */
};

static const tg_colour PROBLEM_BACKGROUND = 0x7a1f1af4U;

typedef struct short_text {
    char text[64];
} short_text;

/* Such as "1,000,000". */
static short_text with_commas(uint32_t count) {
    char digits[16];
    const int length = snprintf(digits, sizeof digits, "%u", count);
    short_text out = {0};
    for (int i = 0, used = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0) {
            out.text[used++] = ',';
        }
        out.text[used++] = digits[i];
    }
    return out;
}

double tg_viewer_margin(const tg_viewer *viewer) {
    return viewer->overlay_hidden ? 0 : tg_panel_width(&viewer->ui, TG_OVERLAY_COLUMNS);
}

static void add_status(const tg_viewer *viewer, tg_panel *panel) {
    const tg_overlay_stats *stats = &viewer->stats;
    const uint32_t tick = throng_sim_tick(viewer->session.sim);
    const double rate = viewer->session.def->tick_rate;
    short_text left;
    short_text right;
    tg_panel_row(panel, 0, tg_viewer_name(viewer), TG_COLOUR_ROUTE,
                 tg_backend_names[viewer->source.options.backend]);
    tg_panel_text(panel, throng_sim_renderer(viewer->session.sim), TG_COLOUR_FAINT);
    tg_panel_gap(panel);
    (void)snprintf(left.text, sizeof left, "%.15s NPCs", with_commas(stats->present).text);
    (void)snprintf(right.text, sizeof right, "%.*f FPS", stats->fps < 10, stats->fps);
    tg_panel_row(panel, 0, left.text, TG_COLOUR_TEXT, stats->fps > 0 ? right.text : "");
    (void)snprintf(left.text, sizeof left, "tick %u", tick);
    (void)snprintf(right.text, sizeof right, "%.1f s", tick / rate);
    tg_panel_row(panel, 0, left.text, TG_COLOUR_TEXT, right.text);
    (void)snprintf(left.text, sizeof left, "speed x%s", tg_format_number(viewer->speed, 3).text);
    (void)snprintf(right.text, sizeof right, "%.0f ticks/s", stats->ticks_per_second);
    tg_panel_row(panel, 0, left.text, TG_COLOUR_TEXT, viewer->paused ? "paused" : right.text);
    const tg_crowd *crowd = &viewer->renderer.crowd;
    if (crowd->variable) {
        (void)snprintf(right.text, sizeof right, "%.3g to %.3g", crowd->least, crowd->most);
        tg_panel_row(panel, 0, crowd->variable, TG_COLOUR_TEXT, right.text);
    }
}

static void add_time(tg_panel *panel, const char *name, double ms, double total) {
    short_text value;
    (void)snprintf(value.text, sizeof value, "%.2f ms", ms);
    tg_panel_bar(panel, total > 0 ? ms / total : 0, tg_with_alpha(TG_COLOUR_WALL, 170));
    tg_panel_row(panel, 0, name, TG_COLOUR_FAINT, value.text);
}

static void add_times(const tg_overlay_stats *stats, tg_panel *panel) {
    double total = stats->draw_ms;
    for (size_t i = 0; i < TG_DEBUG_PASSES; i++) {
        total += stats->passes.ms[i];
    }
    for (size_t i = 0; i < TG_DEBUG_PASSES && stats->passes.names[i]; i++) {
        add_time(panel, stats->passes.names[i], stats->passes.ms[i], total);
    }
    add_time(panel, "draw", stats->draw_ms, total);
}

/* Where there are too many lines, empty states give way first. */
static void add_census(const tg_overlay_stats *stats, tg_panel *panel, size_t room) {
    const bool tight = stats->census.count > room;
    uint32_t group_count = 0;
    for (size_t i = 0; i < stats->census.count; i++) {
        const tg_census_line *line = &stats->census.items[i];
        if (tight && line->count == 0 && !line->is_group) {
            continue;
        }
        if (room-- <= 1 && i + 1 < stats->census.count) {
            tg_panel_row(panel, 0, "...", TG_COLOUR_FAINT, "");
            return;
        }
        if (line->is_group) {
            group_count = line->count;
            tg_panel_row(panel, 0, line->name, line->colour, with_commas(line->count).text);
        } else {
            tg_panel_bar(panel, (double)line->count / fmax(group_count, 1),
                         tg_with_alpha(line->colour, 36));
            tg_panel_row(panel, line->colour, line->name, TG_COLOUR_FAINT,
                         with_commas(line->count).text);
        }
    }
}

static size_t rows_left(const tg_viewer *viewer, const tg_panel *panel) {
    const double rows = (viewer->camera.height - panel->size.y) / viewer->ui.font.line_height;
    return (size_t)fmax(rows - 0.5, 0);
}

/* In a short window the keys give way to the census. */
static void add_side(tg_viewer *viewer) {
    tg_panel panel = tg_panel_begin(&viewer->ui, TG_OVERLAY_COLUMNS);
    add_status(viewer, &panel);
    tg_panel_gap(&panel);
    add_times(&viewer->stats, &panel);
    tg_panel_gap(&panel);
    const size_t room = rows_left(viewer, &panel);
    const bool with_keys = room > KEY_ROWS + 5;
    add_census(&viewer->stats, &panel, with_keys ? room - KEY_ROWS - 1 : room);
    if (with_keys) {
        tg_panel_gap(&panel);
        tg_viewer_list_keys(viewer, &panel);
    }
    panel.size.y = viewer->camera.height;
    tg_panel_end(&panel, (tg_pixel){0, 0}, (tg_pixel){0, 0}, TG_COLOUR_PANEL);
}

static throng_status add_npc(tg_viewer *viewer, throng_error *error) {
    char text[NPC_BYTES];
    TG_TRY(tg_selection_print(viewer, &(tg_sink){.text = text, .room = sizeof text}, error));
    tg_panel panel = tg_panel_begin(&viewer->ui, NPC_COLUMNS);
    tg_panel_text(&panel, text, TG_COLOUR_TEXT);
    tg_panel_end(&panel, (tg_pixel){viewer->camera.width, 0}, (tg_pixel){1, 0}, TG_COLOUR_PANEL);
    return THRONG_OK;
}

/* At the bottom of what the side panel leaves. Gives where the next one's bottom is. */
static double add_note(tg_viewer *viewer, const char *text, double bottom, tg_colour background) {
    const double margin = tg_viewer_margin(viewer);
    const double room = (viewer->camera.width - margin) / viewer->ui.font.advance - 4;
    const double columns = fmin(fmin((double)tg_ui_columns(text), PROBLEM_COLUMNS), room);
    tg_panel panel = tg_panel_begin(&viewer->ui, (size_t)fmax(columns, 8));
    tg_panel_text(&panel, text, TG_COLOUR_TEXT);
    tg_panel_end(&panel, (tg_pixel){(margin + viewer->camera.width) / 2, bottom},
                 (tg_pixel){0.5, 1}, background);
    return bottom - panel.size.y;
}

throng_status tg_viewer_add_inspector(tg_viewer *viewer, throng_error *error) {
    const bool shown =
        viewer->selection.active && !viewer->overlay_hidden && !viewer->texture_view.shown;
    return shown ? add_npc(viewer, error) : THRONG_OK;
}

throng_status tg_viewer_draw_overlay(tg_viewer *viewer, throng_error *error) {
    tg_graphics *graphics = &viewer->renderer.graphics;
    const tg_pixel size = {viewer->camera.width, viewer->camera.height};
    const double margin = tg_viewer_margin(viewer);
    if (viewer->texture_view.shown) {
        TG_TRY(tg_texture_view_draw(&viewer->texture_view, graphics, &viewer->ui,
                                    viewer->session.def, (tg_pixel){margin, 0},
                                    (tg_pixel){size.x - margin, size.y}, error));
    }
    if (!viewer->overlay_hidden) {
        add_side(viewer);
    }
    double bottom = size.y - viewer->ui.font.line_height;
    if (viewer->problem.status != THRONG_OK) {
        bottom = add_note(viewer, viewer->problem.message, bottom, PROBLEM_BACKGROUND);
    }
    if (tg_clock() < viewer->message_until && !viewer->overlay_hidden) {
        (void)add_note(viewer, viewer->message, bottom, TG_COLOUR_PANEL);
    }
    return tg_ui_draw(&viewer->ui, graphics, error);
}
