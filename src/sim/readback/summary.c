#include "sim/readback/summary.h"

enum {
    STUCK_SECONDS = 5,
    BLOCK_BITS = TG_FIXED_BITS + 3 /* the stuck are counted in blocks of 8 cells a side */
};

typedef struct straggler {
    tg_point at;
    uint32_t group;
} straggler;

/* Of one variable. The sum is in two parts, and so is exact in any order. */
typedef struct tally {
    int64_t low, high;
    tg_wide least, most;
} tally;

typedef struct census {
    tg_summaries *summaries;
    tg_totals totals[TG_MAX_GROUPS];
    tally *tallies; /* MOST_COLUMNS for each group */
    TG_ARRAY(straggler) stuck;
    tg_keyed_list blocks;
    bool full;
} census;

void tg_summaries_free(tg_summaries *summaries) {
    tg_free(summaries->groups);
    tg_free(summaries->states);
    tg_free(summaries->variables);
}

/* A hunter with nobody left to hunt has nowhere to go. */
static bool is_stuck(const tg_summaries *summaries, const tg_row *row, uint32_t slot) {
    if ((int64_t)summaries->mirror->tick - row->progress_tick <
        STUCK_SECONDS * (int64_t)summaries->model->def->tick_rate) {
        return false;
    }
    const tg_goal goal = tg_goal_at(summaries->model, current_goal(*row));
    if (goal.type == GOAL_ORDERED_NPC) {
        const uint32_t quarry = tg_roster_find(
            &summaries->mirror->roster, (uint32_t)tg_info_of(summaries->mirror, slot)->order.x);
        return quarry != TG_NO_SLOT && !tg_info_of(summaries->mirror, quarry)->dead;
    }
    return goal.type != GOAL_GROUP || summaries->living[goal.group] > (goal.group == row->group);
}

static void count_variables(census *found, uint32_t group, const tg_rows *rows, uint32_t slot) {
    const bool first = found->summaries->groups[group].present == 0;
    for (uint32_t i = 0; i < tg_archetype_of(found->summaries->model, group)->kind->variable_count;
         i++) {
        const tg_wide value = tg_wide_at(tg_rows_variables(rows, slot), i);
        tally *own = &found->tallies[group * MOST_COLUMNS + i];
        own->low += value & UINT32_MAX;
        own->high += value >> 32;
        own->least = first || value < own->least ? value : own->least;
        own->most = first || value > own->most ? value : own->most;
    }
}

static void count_row(tg_mirror *mirror, const tg_row *row, uint32_t slot, void *context) {
    census *found = context;
    tg_summaries *summaries = found->summaries;
    if (!(row->flags & (NPC_PRESENT | NPC_REMOVED))) {
        return;
    }
    const uint32_t group = (uint32_t)row->group;
    found->totals[group].gone_distance +=
        (uint64_t)(uint32_t)row->distance_high << 24 | (uint32_t)row->distance_low >> 8;
    if (!(row->flags & NPC_PRESENT)) {
        return;
    }
    const uint32_t state =
        tg_row_state(row) - (uint32_t)tg_archetype_of(summaries->model, group)->words.first_row;
    count_variables(found, group, mirror->rows, slot);
    summaries->groups[group].present++;
    summaries->states[group * TG_MAX_STATES + state]++;
    if (is_stuck(summaries, row, slot)) {
        const uint32_t block = (uint32_t)(row->z >> BLOCK_BITS << 20 | row->y >> BLOCK_BITS << 10 |
                                          row->x >> BLOCK_BITS);
        found->full |= !TG_PUSH(found->blocks, ((tg_keyed){block, (uint32_t)found->stuck.count})) ||
                       !TG_PUSH(found->stuck, ((straggler){tg_row_position(row), group}));
    }
}

/* Gives a group the middle of those in its fullest block. They come by group, and then by block. */
static void locate_stuck(tg_summaries *summaries, const census *found) {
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
        throng_group_summary *summary = &summaries->groups[first.group];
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

static void finish(tg_summaries *summaries, uint32_t group, const tg_totals *totals) {
    throng_group_summary *summary = &summaries->groups[group];
    summary->count = totals->count;
    summary->dead = totals->dead;
    summary->left = totals->left;
    summary->arrived = totals->arrived;
    summary->mean_travel_s =
        totals->arrived
            ? (double)totals->travel_ticks / summaries->model->def->tick_rate / totals->arrived
            : 0;
    summary->mean_distance =
        totals->count ? (double)totals->gone_distance / 256 / totals->count : 0;
    summary->last_travel_s = (double)totals->longest_travel / summaries->model->def->tick_rate;
    summary->slips = totals->slips;
    summary->plans = totals->plans;
    summary->expanded = totals->expanded;
    summary->states = summaries->states + (size_t)group * TG_MAX_STATES;
}

static void finish_variables(tg_summaries *summaries, uint32_t group, const tally *tallies) {
    throng_variable_summary *variables = summaries->variables + (size_t)group * MOST_COLUMNS;
    const double present = tg_greater(summaries->groups[group].present, 1);
    for (uint32_t i = 0; i < MOST_COLUMNS; i++) {
        const double sum = (double)tallies[i].high * 4294967296.0 + (double)tallies[i].low;
        variables[i] =
            (throng_variable_summary){sum / TG_WIDE_ONE / present, tg_from_wide(tallies[i].least),
                                      tg_from_wide(tallies[i].most)};
    }
    summaries->groups[group].variables = variables;
}

static throng_status take_census(tg_summaries *summaries, throng_error *error) {
    const uint32_t groups = summaries->model->def->group_count;
    TG_TRY(tg_mirror_flush(summaries->mirror, error));
    TG_TRY(tg_inbox_fetch_pending(summaries->inbox, error));
    census found = {summaries, .tallies = tg_allocate(groups, MOST_COLUMNS * sizeof(tally))};
    if (!found.tallies) {
        return TG_FAIL_MEMORY(error, "the summary");
    }
    memcpy(found.totals, summaries->mirror->roster.totals, groups * sizeof *found.totals);
    for (uint32_t age = 0; age < TG_DELAY && age < summaries->mirror->tick; age++) {
        const tg_tick_reports *received =
            &summaries->inbox->received[(summaries->mirror->tick - age) % TG_COPIES];
        for (size_t i = 0; i < received->events.count; i++) {
            const tg_npc_event *event = &received->events.items[i];
            tg_totals_add(summaries->inbox, found.totals, event, summaries->mirror->tick - age);
        }
    }
    memset(summaries->groups, 0, groups * sizeof *summaries->groups);
    memset(summaries->states, 0, (size_t)groups * TG_MAX_STATES * sizeof *summaries->states);
    memset(summaries->living, 0, sizeof summaries->living);
    for (uint32_t slot = 0; slot < summaries->mirror->roster.used; slot++) {
        const tg_npc_info *info = tg_info_of(summaries->mirror, slot);
        summaries->living[info->group] += info->standing == TG_PRESENT && !info->dead;
    }
    const throng_status status = tg_visit_rows(
        summaries->mirror, TG_LIVE, summaries->mirror->roster.used, count_row, &found, error);
    const bool sorted = status == THRONG_OK && sort_stuck(&found);
    if (sorted) {
        locate_stuck(summaries, &found);
        summaries->edition = summaries->mirror->edition;
    }
    for (uint32_t group = 0; group < groups; group++) {
        finish(summaries, group, &found.totals[group]);
        finish_variables(summaries, group, found.tallies + (size_t)group * MOST_COLUMNS);
    }
    tg_free(found.tallies);
    tg_free(found.stuck.items);
    tg_free(found.blocks.items);
    TG_TRY(status);
    return sorted ? THRONG_OK : TG_FAIL_MEMORY(error, "the summary");
}

throng_status tg_summary_of(tg_summaries *summaries, uint32_t group,
                            const throng_group_summary **summary, throng_error *error) {
    const uint32_t groups = summaries->model->def->group_count;
    if (!summaries->groups) {
        summaries->groups = tg_allocate(groups, sizeof *summaries->groups);
    }
    if (!summaries->states) {
        summaries->states = tg_allocate(groups, TG_MAX_STATES * sizeof *summaries->states);
    }
    if (!summaries->variables) {
        summaries->variables = tg_allocate(groups, MOST_COLUMNS * sizeof *summaries->variables);
    }
    if (!summaries->groups || !summaries->states || !summaries->variables) {
        return TG_FAIL_MEMORY(error, "the summary");
    }
    if (summaries->edition != summaries->mirror->edition) {
        TG_TRY(take_census(summaries, error));
    }
    *summary = &summaries->groups[group];
    return THRONG_OK;
}
