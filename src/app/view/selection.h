/* The NPC that the user has picked, and the camera that follows it. */
#ifndef TG_APP_VIEW_SELECTION_H
#define TG_APP_VIEW_SELECTION_H

#include "app/view/viewer.h"

/* Selects an NPC, and prints what the overlay says of it. THRONG_ERROR_STALE if it is absent. */
throng_status tg_select(tg_viewer *viewer, uint32_t id, throng_error *error);

/* Finds the NPC under a pixel, or else NULL. It lasts as those of throng_sim_read_npcs do. */
throng_status tg_npc_at(const tg_viewer *viewer, tg_pixel at, const throng_npc **best,
                        throng_error *error);

/* Selects the NPC under a pixel, or else none. */
throng_status tg_select_at(tg_viewer *viewer, tg_pixel at, throng_error *error);

/* Brings the camera close, and keeps it with the selected NPC, or else with the first. */
throng_status tg_selection_follow(tg_viewer *viewer, throng_error *error);

/* Reads the selected NPC again, and moves the camera with it over simulated `seconds`. */
throng_status tg_selection_update(tg_viewer *viewer, double seconds, throng_error *error);

/* Where the picture shows an NPC. */
throng_vec tg_shown_position(const tg_viewer *viewer, const throng_npc *npc);

/* Its state, variables, conditions, route and last transitions. */
throng_status tg_selection_print(const tg_viewer *viewer, tg_sink *sink, throng_error *error);

#endif
