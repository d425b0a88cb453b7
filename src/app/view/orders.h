/* The NPCs that the user commands, and the orders that they are given. */
#ifndef TG_APP_VIEW_ORDERS_H
#define TG_APP_VIEW_ORDERS_H

#include "app/view/viewer.h"

/* squad.c: each makes a new squad, or else `adds` to it. It is the NPC under a pixel; all that are
 * within a box; or the selected NPC's group, and with none selected all. */
throng_status tg_squad_pick(tg_viewer *viewer, tg_pixel at, bool adds, throng_error *error);
throng_status tg_squad_box(tg_viewer *viewer, tg_pixel from, tg_pixel to, bool adds,
                           throng_error *error);
throng_status tg_squad_take_group(tg_viewer *viewer, throng_error *error);

/* squad.c: fills in `called` with the living of the squad. With no squad, that is the selected NPC,
 * or its `whole_group`, or with none selected all. */
throng_status tg_squad_call(tg_viewer *viewer, bool whole_group, throng_error *error);

/* orders.c: sends those who are called to a point. NULL takes their orders back. */
throng_status tg_order_to(tg_viewer *viewer, const throng_vec *goal, bool whole_group,
                          throng_error *error);

/* orders.c: gives the order that a click or a drag stands for, while orders are being given. */
throng_status tg_order_by_pointer(tg_viewer *viewer, const tg_pointer *pointer,
                                  throng_error *error);

/* orders.c: the formation of those who are called, with a drag as its front from left to right. */
throng_order_def tg_order_of_drag(const tg_viewer *viewer, const tg_pointer *pointer,
                                  throng_formation_def *formation);

/* order_guides.c: adds the squad, its orders, and what a drag would do to the next picture. */
throng_status tg_viewer_add_orders(tg_viewer *viewer, throng_error *error);

#endif
