/* All that the viewer shows, and what the user has chosen. It knows nothing of windows. */
#ifndef TG_APP_VIEW_VIEWER_H
#define TG_APP_VIEW_VIEWER_H

#include "app/view/draw/renderer.h"
#include "app/view/session.h"
#include "app/view/texture_view.h"
#include "app/view/window.h"
#include "throng_internal.h"

enum {
    TG_OVERLAY_COLUMNS = 30
};

typedef struct tg_selection {
    bool active, followed;
    uint32_t id;
    tg_inspection inspection; /* as of this frame */
    double heading;           /* radians: the way that the camera takes it to face */
} tg_selection;

typedef struct tg_pointer {
    tg_pixel at, pressed_at;
    tg_button held;
    bool shift, dragged;
} tg_pointer;

/* While it is on, the mouse works as in a strategy game. Ids are in order. */
typedef struct tg_command_mode {
    bool on;
    throng_shape shape;
    TG_ARRAY(uint32_t) squad;    /* some may be dead or gone */
    TG_ARRAY(uint32_t) called;   /* by the last tg_squad_call */
    TG_ARRAY(throng_npc) bodies; /* of those */
    TG_ARRAY(throng_vec) slots;
} tg_command_mode;

typedef struct tg_viewer {
    tg_session_source source;
    tg_session session;
    tg_renderer renderer;
    tg_ui ui;
    double ui_scale;
    tg_camera camera;
    bool camera_moved; /* until then it keeps the whole world in view */
    tg_overlay_stats stats;
    tg_texture_view texture_view;
    tg_selection selection;
    tg_pointer pointer;
    tg_command_mode orders;

    bool paused, quitting;
    uint32_t end_tick;
    double speed;
    bool overlay_hidden, shows_routes, colour_by_state;
    uint32_t shown_variable; /* from 1; 0 for none */
    uint32_t shown_field;    /* from 1; 0 for none */
    uint32_t brush;          /* its side in cells; 0 unless walls are being painted */
    bool has_goal;
    throng_vec goal; /* of the last order */
    bool wants_screenshot;
    TG_ARRAY(throng_vec) route_ends;

    char message[256];
    double message_until;
    throng_error problem; /* why the scenario did not reload, while its status is not OK */
} tg_viewer;

/* Starts drawing a viewer whose source, speed, scale and camera size are set. Close it even after a
 * failure. */
throng_status tg_viewer_open(tg_viewer *viewer, throng_gl_loader loader, throng_error *error);
void tg_viewer_close(tg_viewer *viewer);

/* Starts again from another source. If that cannot start, the run goes on, and `problem` says why.
 */
throng_status tg_viewer_restart(tg_viewer *viewer, tg_session_source source, throng_error *error);

/* Moves the picture on by simulated seconds, but stops stepping at `deadline` on the clock. */
throng_status tg_viewer_advance(tg_viewer *viewer, double seconds, double deadline,
                                throng_error *error);

/* Takes one step, and shows exactly its tick. */
throng_status tg_viewer_step(tg_viewer *viewer, throng_error *error);

/* Shows a line for a few seconds, and prints it as a notice. */
void tg_viewer_say(tg_viewer *viewer, const char *format, ...) TG_PRINTF(2);

/* The name of its scenario or snapshot, without the folder. */
const char *tg_viewer_name(const tg_viewer *viewer);

/* frame.c: draws it all into the renderer's picture. `seconds` have been shown since the last. */
throng_status tg_viewer_draw(tg_viewer *viewer, double seconds, throng_error *error);

/* frame.c: writes the last picture as a PNG. */
throng_status tg_viewer_save_picture(const tg_viewer *viewer, const char *path,
                                     throng_error *error);

/* keys.c, pointer.c */
throng_status tg_viewer_key(tg_viewer *viewer, uint32_t key, throng_error *error);
throng_status tg_viewer_point(tg_viewer *viewer, const tg_ui_event *event, throng_error *error);

/* keys.c: whether a character is one of its keys, and their list for the overlay. */
bool tg_viewer_knows_key(uint32_t key);
void tg_viewer_list_keys(const tg_viewer *viewer, tg_panel *panel);

/* pointer.c: the cells under the brush. */
tg_cells tg_viewer_brush(const tg_viewer *viewer, tg_pixel at);

/* guides.c: adds routes, the flow field, marks and labels to the next picture. */
throng_status tg_viewer_add_guides(tg_viewer *viewer, throng_error *error);

/* behaviour.c: picks the variable that colours bodies, and hands that to the renderer. */
void tg_viewer_next_variable(tg_viewer *viewer);
throng_status tg_viewer_colour_by_variable(tg_viewer *viewer, bool rescale, throng_error *error);

/* behaviour.c: adds the shots in flight to the next picture. */
throng_status tg_viewer_add_shots(tg_viewer *viewer, throng_error *error);

/* overlay.c: lays out the selected NPC's panel; draws all the panels over the picture. */
throng_status tg_viewer_add_inspector(tg_viewer *viewer, throng_error *error);
throng_status tg_viewer_draw_overlay(tg_viewer *viewer, throng_error *error);

/* overlay.c: the pixels on the left that the overlay covers. */
double tg_viewer_margin(const tg_viewer *viewer);

#endif
