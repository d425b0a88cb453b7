#include "sim/sim.h"

enum {
    STUCK_SECONDS = 5,
    BLOCK_BITS = TG_FIXED_BITS + 3 /* the stuck are counted in blocks of 8 cells a side */
};

typedef struct straggler {
    tg_point at;
    uint32_t group;
} straggler;

typedef struct census {
    tg_totals totals[TG_MAX_GROUPS];
    TG_ARRAY(straggler) stuck;
    tg_keyed_list blocks;
    bool full;
} census;

void tg_summaries_free(tg_summaries *summaries) {
    free(summaries->groups);
    free(summaries->states);
}

/* A hunter with nobody left to hunt has nowhere to go. */
static bool is_stuck(const throng_sim *sim, const tg_row *row, uint32_t slot) {
    if ((int64_t)sim->tick - row->progress_tick < STUCK_SECONDS * (int64_t)sim->def->tick_rate) {
        return false;
    }
    const tg_goal goal = sim->goals.list.items[row->goals & 0xffff];
    if (goal.type == GOAL_ORDERED_NPC) {
        const uint32_t quarry =
            tg_roster_find(&sim->roster, (uint32_t)tg_sim_dossier(sim, slot)->order.x);
        return quarry != TG_NO_SLOT && !tg_sim_dossier(sim, quarry)->dead;
    }
    return goal.type != GOAL_GROUP ||
           sim->summaries.living[goal.group] > (goal.group == row->group);
}

static void count_row(throng_sim *sim, const tg_row *row, uint32_t slot, void *context) {
    census *found = context;
    if (!(row->flags & (NPC_PRESENT | NPC_REMOVED))) {
        return;
    }
    const uint32_t group = (uint32_t)row->group;
    found->totals[group].gone_distance +=
        (uint64_t)(uint32_t)row->distance_high << 24 | (uint32_t)row->distance_low >> 8;
    if (!(row->flags & NPC_PRESENT)) {
        return;
    }
    const uint32_t state = tg_row_state(row) - (uint32_t)tg_sim_breed(sim, group)->words.first_row;
    sim->summaries.groups[group].present++;
    sim->summaries.states[group * TG_MAX_STATES + state]++;
    if (is_stuck(sim, row, slot)) {
        const uint32_t block = (uint32_t)(row->z >> BLOCK_BITS << 20 | row->y >> BLOCK_BITS << 10 |
                                          row->x >> BLOCK_BITS);
        found->full |= !TG_PUSH(found->blocks, ((tg_keyed){block, (uint32_t)found->stuck.count})) ||
                       !TG_PUSH(found->stuck, ((straggler){tg_row_position(row), group}));
    }
}

/* Gives a group the middle of those in its fullest block. They come by group, and then by block. */
static void locate_stuck(throng_sim *sim, const census *found) {
    uint32_t most[TG_MAX_GROUPS] = {0};
    for (size_t i = 0; i < found->blocks.count;) {
        const straggler first = found->stuck.items[found->blocks.items[i].value];
        int64_t sums[3] = {0};
        uint32_t count = 0;
        for (; i < found->blocks.count; i++, count++) {
            const straggler next = found->stuck.items[found->blocks.items[i].value];
            if (next.group != first.group ||
                ((next.at.x ^ first.at.x) | (next.at.y ^ first.at.y) | (next.at.z ^ first.at.z)) >>
                    BLOCK_BITS) {
                break;
            }
            sums[0] += next.at.x;
            sums[1] += next.at.y;
            sums[2] += next.at.z;
        }
        throng_group_summary *summary = &sim->summaries.groups[first.group];
        summary->stuck += count;
        if (count > most[first.group]) {
            most[first.group] = count;
            summary->stuck_at =
                (throng_vec){tg_from_fixed(sums[0] / count), tg_from_fixed(sums[1] / count),
                             tg_from_fixed(sums[2] / count)};
        }
    }
}

static bool sort_stuck(census *found) {
    if (found->full || !tg_sort_keyed(&found->blocks)) {
        return false;
    }
    for (size_t i = 0; i < found->blocks.count; i++) {
        found->blocks.items[i].key = found->stuck.items[found->blocks.items[i].value].group;
    }
    return tg_sort_keyed(&found->blocks);
}

static void finish(throng_sim *sim, uint32_t group, const tg_totals *totals) {
    throng_group_summary *summary = &sim->summaries.groups[group];
    summary->count = totals->count;
    summary->dead = totals->dead;
    summary->left = totals->left;
    summary->arrived = totals->arrived;
    summary->mean_travel_s =
        totals->arrived ? (double)totals->travel_ticks / sim->def->tick_rate / totals->arrived : 0;
    summary->mean_distance =
        totals->count ? (double)totals->gone_distance / 256 / totals->count : 0;
    summary->plans = totals->plans;
    summary->expanded = totals->expanded;
    summary->states = sim->summaries.states + (size_t)group * TG_MAX_STATES;
}

static throng_status take_census(throng_sim *sim, throng_error *error) {
    const uint32_t groups = sim->def->group_count;
    tg_summaries *summaries = &sim->summaries;
    TG_TRY(tg_sim_flush(sim, error));
    TG_TRY(tg_inbox_fetch_pending(sim, error));
    census found = {0};
    memcpy(found.totals, sim->roster.totals, groups * sizeof *found.totals);
    for (uint32_t age = 0; age < TG_DELAY && age < sim->tick; age++) {
        const tg_mail *mail = &sim->inbox.mail[(sim->tick - age) % TG_COPIES];
        for (size_t i = 0; i < mail->events.count; i++) {
            const tg_event *event = &mail->events.items[i];
            tg_totals_add(sim, &found.totals[event->group], event, sim->tick - age);
        }
    }
    memset(summaries->groups, 0, groups * sizeof *summaries->groups);
    memset(summaries->states, 0, (size_t)groups * TG_MAX_STATES * sizeof *summaries->states);
    memset(summaries->living, 0, sizeof summaries->living);
    for (uint32_t slot = 0; slot < sim->roster.used; slot++) {
        const tg_dossier *dossier = tg_sim_dossier(sim, slot);
        summaries->living[dossier->group] += dossier->standing == TG_PRESENT && !dossier->dead;
    }
    tg_visit_rows(sim, TG_LIVE, sim->roster.used, count_row, &found);
    const bool sorted = sort_stuck(&found);
    if (sorted) {
        locate_stuck(sim, &found);
        summaries->edition = sim->edition;
    }
    for (uint32_t group = 0; group < groups; group++) {
        finish(sim, group, &found.totals[group]);
    }
    free(found.stuck.items);
    free(found.blocks.items);
    return sorted ? THRONG_OK : TG_FAIL_MEMORY(error, "the summary");
}

throng_status throng_sim_summary(throng_sim *sim, uint32_t group,
                                 const throng_group_summary **summary, throng_error *error) {
    const uint32_t groups = sim->def->group_count;
    tg_summaries *summaries = &sim->summaries;
    TG_TRY(tg_sim_enter(sim, error));
    TG_TRY(tg_sim_check_group(sim, group, error));
    if (!summaries->groups) {
        summaries->groups = tg_allocate(groups, sizeof *summaries->groups);
    }
    if (!summaries->states) {
        summaries->states = tg_allocate(groups, TG_MAX_STATES * sizeof *summaries->states);
    }
    if (!summaries->groups || !summaries->states) {
        return TG_FAIL_MEMORY(error, "the summary");
    }
    if (summaries->edition != sim->edition) {
        TG_TRY(tg_sim_leave(sim, take_census(sim, error)));
    }
    *summary = &summaries->groups[group];
    return THRONG_OK;
}
