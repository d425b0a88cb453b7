/* Putting a tick's reports in order, on all threads. */
#include "sim/readback/raw.h"

/* The reports that start in one share of the quads. */
typedef struct report_run {
    size_t start, end; /* the quads of its first, and of the first after its last */
    size_t count, listed_at;
    bool has_hits, overflows, is_impossible;
} report_run;

typedef struct ordering {
    const tg_mirror *mirror;
    const Quad *quads;
    size_t count;
    tg_keyed *items;
    uint32_t (*key_of)(const struct ordering *job, const Quad *report);
    report_run runs[TG_MOST_SHARES];
} ordering;

static size_t next_report(const ordering *job, size_t at) {
    const uint32_t length = tg_report_length(job->quads[at]);
    return at + (length ? length : 1);
}

/* It does not know where its first report starts, and so takes its first quad for that. */
static void guess_run(void *context, tg_share share) {
    ordering *job = context;
    report_run run = {.start = share.first, .end = share.first};
    for (; run.end < share.end; run.count++) {
        run.end = next_report(job, run.end);
    }
    job->runs[share.index] = run;
}

/* From a wrong start, a reading soon falls into step with the true one. Only that much is redone.
 */
static void correct_run(const ordering *job, report_run *run, size_t start, size_t limit) {
    size_t guessed = run->start;
    size_t at = run->start = start;
    while (guessed != at && (guessed < limit || at < limit)) {
        if (guessed < at) {
            guessed = next_report(job, guessed);
            run->count--;
        } else {
            at = next_report(job, at);
            run->count++;
        }
    }
    run->end = guessed == at ? run->end : at;
}

/* Gives how many reports there are. */
static size_t find_runs(ordering *job) {
    size_t total = 0;
    tg_thread_pool_split(job->mirror->threads, guess_run, job, job->count);
    for (uint32_t i = 0; i < tg_share_count(job->count); i++) {
        report_run *run = &job->runs[i];
        correct_run(job, run, i ? run[-1].end : 0, tg_share_at(job->count, i).end);
        run->listed_at = total;
        total += run->count;
    }
    return total;
}

static uint32_t id_of(const ordering *job, const Quad *quads) {
    switch (tg_report_type(*quads)) {
    case REPORT_HIT:
        return (uint32_t)tg_hit_at(quads).id;
    case REPORT_SHOT:
        return (uint32_t)tg_shot_at(quads).id;
    case REPORT_OVERFLOW:
        return UINT32_MAX;
    default:
        return tg_info_of(job->mirror, tg_report_slot(*quads))->id;
    }
}

static uint32_t victim_of(const ordering *job, const Quad *quads) {
    (void)job;
    return tg_report_type(*quads) == REPORT_HIT ? 1 + (uint32_t)tg_hit_at(quads).other : 0;
}

/* All else in which two hits of one NPC on another may differ. */
static uint32_t rest_of_hit(const ordering *job, const Quad *quads) {
    (void)job;
    return tg_report_type(*quads) == REPORT_HIT
               ? tg_report_slot(*quads) | ((uint32_t)as_event(*quads).what & ~255U)
               : 0;
}

static void list_run(void *context, tg_share share) {
    ordering *job = context;
    report_run run = job->runs[share.index];
    tg_keyed *item = job->items + run.listed_at;
    for (size_t at = run.start; at < run.end && !run.is_impossible; at = next_report(job, at)) {
        const Quad *report = job->quads + at;
        run.is_impossible = job->mirror->backend->fallible &&
                            (!tg_report_length(*report) || next_report(job, at) > job->count ||
                             !tg_is_possible_report(job->mirror, report));
        run.has_hits |= tg_report_type(*report) == REPORT_HIT;
        run.overflows |= tg_report_type(*report) == REPORT_OVERFLOW;
        *item++ = (tg_keyed){run.is_impossible ? 0 : id_of(job, report), (uint32_t)at};
    }
    job->runs[share.index] = run;
}

static void set_keys(void *context, tg_share share) {
    const ordering *job = context;
    for (tg_keyed *item = job->items + share.first; item < job->items + share.end; item++) {
        item->key = job->key_of(job, job->quads + item->value);
    }
}

static void drop_hits(const ordering *job, tg_keyed_list *order) {
    size_t kept = 0;
    for (size_t i = 0; i < order->count; i++) {
        order->items[kept] = order->items[i];
        kept += tg_report_type(job->quads[order->items[i].value]) != REPORT_HIT;
    }
    order->count = kept;
}

static bool sort_with_hits(ordering *job, tg_keyed_list *order) {
    uint32_t (*const keys[])(const ordering *, const Quad *) = {rest_of_hit, victim_of, id_of};
    bool sorted = true;
    for (size_t i = 0; i < TG_COUNT_OF(keys) && sorted; i++) {
        job->items = order->items;
        job->key_of = keys[i];
        tg_thread_pool_split(job->mirror->threads, set_keys, job, order->count);
        sorted = tg_sort_keyed_on(job->mirror->threads, order);
    }
    return sorted;
}

throng_status tg_order_reports(tg_mirror *mirror, const Quad *quads, size_t count,
                               tg_keyed_list *order, throng_error *error) {
    ordering job = {.mirror = mirror, .quads = quads, .count = count};
    const size_t reports = find_runs(&job);
    order->count = 0;
    if (!TG_RESERVE(*order, reports + 1)) {
        return TG_FAIL_MEMORY(error, "reports");
    }
    job.items = order->items;
    tg_thread_pool_split(mirror->threads, list_run, &job, count);
    report_run all = {0};
    for (uint32_t i = 0; i < tg_share_count(count); i++) {
        all.has_hits |= job.runs[i].has_hits;
        all.overflows |= job.runs[i].overflows;
        all.is_impossible |= job.runs[i].is_impossible;
    }
    if (all.is_impossible) {
        return tg_backend_fail(mirror->backend, "it gave a report that cannot be", error);
    }
    order->count = reports;
    if (all.overflows) {
        drop_hits(&job, order);
    }
    const bool sorted = all.has_hits && !all.overflows ? sort_with_hits(&job, order)
                                                       : tg_sort_keyed_on(mirror->threads, order);
    return sorted ? THRONG_OK : TG_FAIL_MEMORY(error, "reports");
}
