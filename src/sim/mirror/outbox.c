#include "sim/mirror/mirror.h"

enum {
    MOST_IN_BATCH = 1 << 15,
    MOST_FOR_A_SLOT = 1024 /* in one batch, since one invocation runs them all */
};

void tg_outbox_walk(tg_walk *walk, tg_outbox *outbox) {
    TG_WALK_ARRAY(walk, outbox->commands);
    TG_WALK_ARRAY(walk, outbox->batch);
    TG_WALK_ARRAY(walk, outbox->order);
}

throng_status tg_outbox_reserve(tg_outbox *outbox, size_t count, throng_error *error) {
    return TG_RESERVE(outbox->commands, outbox->commands.count + count)
               ? THRONG_OK
               : TG_FAIL_MEMORY(error, "commands");
}

throng_status tg_outbox_make_room(tg_mirror *mirror, throng_error *error) {
    if (mirror->outbox.commands.count >= MOST_IN_BATCH) {
        TG_TRY(tg_mirror_flush(mirror, error));
    }
    return tg_outbox_reserve(&mirror->outbox, 1, error);
}

static void list_slots(void *context, tg_share share) {
    const tg_outbox *outbox = context;
    for (size_t i = share.first; i < share.end; i++) {
        outbox->order.items[i] =
            (tg_keyed){(uint32_t)slot_in(outbox->commands.items[i].any.address), (uint32_t)i};
    }
}

static bool sort_by_slot(tg_outbox *outbox, tg_thread_pool *threads) {
    const size_t count = outbox->commands.count;
    if (!TG_RESERVE(outbox->order, count) ||
        !TG_RESERVE(outbox->batch, count < MOST_IN_BATCH ? count : MOST_IN_BATCH)) {
        return false;
    }
    tg_thread_pool_split(threads, list_slots, outbox, count);
    outbox->order.count = count;
    return tg_sort_keyed_on(threads, &outbox->order);
}

typedef struct batching {
    const tg_outbox *outbox;
    const tg_keyed *order;
} batching;

static void copy_to_batch(void *context, tg_share share) {
    const batching *job = context;
    for (size_t i = share.first; i < share.end; i++) {
        job->outbox->batch.items[i] = job->outbox->commands.items[job->order[i].value];
    }
}

static size_t fill_batch(tg_outbox *outbox, size_t first, tg_thread_pool *threads) {
    const tg_keyed *order = outbox->order.items + first;
    const size_t left = outbox->order.count - first;
    const size_t most = left < MOST_IN_BATCH ? left : MOST_IN_BATCH;
    size_t count = most < MOST_FOR_A_SLOT ? most : MOST_FOR_A_SLOT;
    while (count < most && order[count - MOST_FOR_A_SLOT].key != order[count].key) {
        count++;
    }
    tg_thread_pool_split(threads, copy_to_batch, &(batching){outbox, order}, count);
    return count;
}

throng_status tg_outbox_send(tg_mirror *mirror, throng_error *error) {
    tg_outbox *outbox = &mirror->outbox;
    tg_backend *backend = mirror->backend;
    if (!sort_by_slot(outbox, mirror->threads)) {
        return TG_FAIL_MEMORY(error, "commands");
    }
    for (size_t first = 0, count; first < outbox->order.count; first += count) {
        TG_TRY(tg_set_rows_aside(mirror, error));
        count = fill_batch(outbox, first, mirror->threads);
        TG_TRY(backend->calls->reserve(backend, TG_BUFFER_commands,
                                       Command_quads * outbox->batch.capacity, error));
        backend->calls->write(backend, TG_BUFFER_commands, 0, Command_quads * count,
                              outbox->batch.items->quads);
        mirror->params.command_count = (int32_t)count;
        TG_TRY(
            backend->calls->run(backend, TG_PASS_command, (int32_t)count, &mirror->params, error));
    }
    if (outbox->commands.count > (size_t)2 * MOST_IN_BATCH) {
        tg_outbox_walk(TG_FREEING, outbox);
        *outbox = (tg_outbox){0};
    }
    outbox->commands.count = 0;
    return THRONG_OK;
}

throng_status tg_outbox_blast(tg_mirror *mirror, BlastCommand blast, throng_error *error) {
    tg_backend *backend = mirror->backend;
    const tg_command command = {.blast = blast};
    TG_TRY(tg_mirror_flush(mirror, error));
    TG_TRY(tg_set_rows_aside(mirror, error));
    TG_TRY(backend->calls->reserve(backend, TG_BUFFER_commands, Command_quads, error));
    backend->calls->write(backend, TG_BUFFER_commands, 0, Command_quads, command.quads);
    mirror->params.command_count = mirror->params.slot_count;
    return backend->calls->run(backend, TG_PASS_command, mirror->params.slot_count, &mirror->params,
                               error);
}
