/* Reading NPCs back. A frame reads only what it is asked for. */
#ifndef TG_SIM_FRAME_H
#define TG_SIM_FRAME_H

#include "fsm/fsm.h"
#include "state/row.h"

struct throng_frame {
    throng_sim *sim;
    int copy; /* or TG_LIVE */
    uint32_t tick, slot_count;
    uint64_t edition;
    uint64_t hash; /* of all but the NPCs, until `hashed` */
    bool hashed, listed;
    /* For each row that the FSM texture had then: the state that it is now, and whether it was the
     * first of its kind. */
    uint32_t row_count;
    uint8_t states[TG_MAX_ROWS];
    bool starts_kind[TG_MAX_ROWS];
    TG_ARRAY(throng_npc) npcs;
    TG_ARRAY(throng_npc) near;
};

void tg_frame_free(throng_frame *frame);

/* Sets the present tick aside, if delayed reads are wanted. */
throng_status tg_frame_keep(throng_sim *sim, throng_error *error);

/* The frame of the present, with every command carried out. */
throng_status tg_frame_now(throng_sim *sim, throng_frame **frame, throng_error *error);

throng_npc tg_frame_describe(const throng_frame *frame, const tg_row *row);

/* Reads the first `slots` rows, of empty slots too. */
typedef void tg_row_visitor(throng_sim *sim, const tg_row *row, uint32_t slot, void *context);
void tg_visit_rows(throng_sim *sim, int copy, uint32_t slots, tg_row_visitor *visit, void *context);

/* Gives the row of every slot, for free(), as it would be in any slot and with its way anywhere in
 * the pool: its quarry is an id, and its cursor counts from the start of its way. */
throng_status tg_read_portable_rows(throng_sim *sim, tg_row **rows, throng_error *error);

#endif
