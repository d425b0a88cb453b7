/* The commands that wait for the command pass. */
#ifndef TG_SIM_MIRROR_OUTBOX_H
#define TG_SIM_MIRROR_OUTBOX_H

#include "base/sort.h"
#include "state/backend.h"

typedef struct tg_mirror tg_mirror;

typedef union tg_command {
    Command any;
    SpawnCommand spawn;
    ServeCommand serve;
    OrderCommand order;
    AmendCommand amend;
    RescueCommand rescue;
    VariableCommand variable;
    BlastCommand blast;
    Quad quads[Command_quads];
} tg_command;

_Static_assert(sizeof(tg_command) == sizeof(Command), "every command has the same size");

/* Zero is empty. */
typedef struct tg_outbox {
    TG_ARRAY(tg_command) commands;
    TG_ARRAY(tg_command) batch;
    tg_keyed_list order;
} tg_outbox;

void tg_outbox_walk(tg_walk *walk, tg_outbox *outbox);

/* Makes room for this many more. */
throng_status tg_outbox_reserve(tg_outbox *outbox, size_t count, throng_error *error);

/* Adds a command, in room that has been reserved, for the caller to fill in. */
static inline tg_command *tg_outbox_add(tg_outbox *outbox, uint32_t slot, int32_t type,
                                        tg_point vector) {
    TG_ASSERT(outbox->commands.count < outbox->commands.capacity && slot == slot_in(slot));
    tg_command *command = &outbox->commands.items[outbox->commands.count++];
    command->any = (Command){
        .address = address_of((int32_t)slot, type), .x = vector.x, .y = vector.y, .z = vector.z};
    return command;
}

/* Makes room for one more. It flushes a long list first, so that a million NPCs need little memory.
 */
throng_status tg_outbox_make_room(tg_mirror *mirror, throng_error *error);

/* Runs them. Whether that is done sooner or later before a step changes no result. */
throng_status tg_outbox_send(tg_mirror *mirror, throng_error *error);

#endif
