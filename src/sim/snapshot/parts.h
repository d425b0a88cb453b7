/* The parts of a snapshot; docs/snapshots.md describes the file. Each function saves or loads one
 * part, in this order. */
#ifndef TG_SIM_SNAPSHOT_PARTS_H
#define TG_SIM_SNAPSHOT_PARTS_H

#include "sim/sim.h"
#include "sim/snapshot/archive.h"

enum {
    /* A change of the lasting parts needs a new one, and code that still reads the old. */
    TG_SNAPSHOT_FORMAT = 2,
    /* Goes up with any change of the rules, the planners or the working part. */
    TG_RULES_VERSION = 6,
    /* Up to this one, an NPC that could not stop might be saved a step off the map. */
    TG_LAST_LEAKY_RULES = 3
};

enum {
    TG_FASTEST = 2 * TG_MAX_STEP * TG_ONE /* a bound on any step */
};

typedef struct tg_snapshot {
    tg_archive archive;
    uint32_t format;
    throng_sim *sim;
    tg_row *rows; /* that have been loaded: portable, by slot */
    tg_arena arena;
    throng_status status; /* of a failure that `error` describes already */
    throng_error *error;
} tg_snapshot;

/* lasting.c */
void tg_part_goals(tg_snapshot *snapshot);
void tg_part_progress(tg_snapshot *snapshot);
void tg_part_reports(tg_snapshot *snapshot);

/* npcs.c */
void tg_part_npcs(tg_snapshot *snapshot);

/* npcs.c: sends loaded rows to the back end. Without their ways, the NPCs ask for new ones. */
void tg_snapshot_install_npcs(tg_snapshot *snapshot, bool with_ways);

/* orders.c */
void tg_part_costs(tg_snapshot *snapshot);
void tg_part_orders(tg_snapshot *snapshot);

/* orders.c: in place of that part, which format 1 lacks. */
void tg_snapshot_infer_orders(tg_snapshot *snapshot);

/* values.c */
void tg_part_values(tg_snapshot *snapshot);

/* working.c */
void tg_part_routes(tg_snapshot *snapshot);
void tg_part_working(tg_snapshot *snapshot);

/* lasting.c: one request, of an NPC on the roster. */
void tg_snapshot_request(tg_snapshot *snapshot, tg_request *request);

static inline bool tg_snapshot_is_sound(const tg_snapshot *snapshot) {
    return snapshot->status == THRONG_OK && tg_archive_is_sound(&snapshot->archive);
}

/* Notes the status of a call that was given the snapshot's error. */
static inline void tg_snapshot_try(tg_snapshot *snapshot, throng_status status) {
    snapshot->status = snapshot->status == THRONG_OK ? status : snapshot->status;
}

#endif
