#include "app/sweep/scale.h"

#include <math.h>

#include "base/assert.h"
#include "base/error.h"
#include "throng_internal.h"

static uint32_t index_of_largest(const int64_t *values, uint32_t count) {
    uint32_t largest = 0;
    for (uint32_t i = 1; i < count; i++) {
        largest = values[i] > values[largest] ? i : largest;
    }
    return largest;
}

/* By largest remainder, so that the counts add up exactly. */
static void share(throng_group_def *groups, uint32_t group_count, int64_t before, int64_t total) {
    TG_ASSERT(group_count <= TG_MAX_GROUPS);
    int64_t counts[TG_MAX_GROUPS] = {0};
    int64_t remainders[TG_MAX_GROUPS] = {0};
    int64_t spare = total;
    for (uint32_t i = 0; i < group_count; i++) {
        counts[i] = groups[i].count * total / before;
        remainders[i] = groups[i].count * total % before;
        spare -= counts[i];
    }
    TG_ASSERT(spare >= 0 && spare < group_count);
    for (; spare > 0; spare--) {
        const uint32_t next = index_of_largest(remainders, group_count);
        counts[next]++;
        remainders[next] = 0;
    }
    /* A lone target or base is still needed in a smaller scene. */
    for (uint32_t i = 0; i < group_count; i++) {
        const uint32_t largest = index_of_largest(counts, group_count);
        if (groups[i].count > 0 && counts[i] == 0 && counts[largest] > 1) {
            counts[largest]--;
            counts[i]++;
        }
    }
    for (uint32_t i = 0; i < group_count; i++) {
        groups[i].count = (uint32_t)counts[i];
    }
}

/* Rounds up, so that no wave vanishes. What is past the limit stays past it, to be refused. */
static uint32_t scaled(uint32_t count, int64_t before, int64_t total) {
    const int64_t result = (count * total + before - 1) / before;
    return result > UINT32_MAX ? UINT32_MAX : (uint32_t)result;
}

/* A formation keeps its proportions. A list has no points to give to more NPCs. */
static throng_status scale_goal(const throng_sim_def *def, const throng_place *goal,
                                const throng_formation_def *formation, uint64_t npcs, double factor,
                                throng_error *error) {
    if (formation && formation->columns) {
        ((throng_formation_def *)formation)->columns =
            (uint32_t)fmin(fmax(round(formation->columns * sqrt(factor)), 1), TG_MAX_NPCS);
    }
    if (goal->type == THRONG_PLACE_POINTS && npcs > goal->count) {
        const tg_key key = tg_def_key(def, goal);
        return TG_FAIL_AT(error, &key,
                          "this has a point for each of %u NPCs, so they cannot be scaled to %llu; "
                          "send them to a zone, to {random: ZONE} or into a formation",
                          goal->count, (unsigned long long)npcs);
    }
    return THRONG_OK;
}

static throng_status scale_goals(const throng_sim_def *def, double factor, throng_error *error) {
    for (uint32_t i = 0; i < def->group_count; i++) {
        const throng_group_def *group = &def->groups[i];
        TG_TRY(scale_goal(def, &group->goal, group->formation, group->count, factor, error));
    }
    for (uint32_t i = 0; i < def->event_count; i++) {
        const throng_event_def *event = &def->events[i];
        uint64_t npcs = 0;
        for (uint32_t j = 0; event->type == THRONG_EVENT_ORDER && j < event->group_count; j++) {
            const int32_t group = tg_def_find_group(def, event->groups[j]);
            npcs += group >= 0 ? def->groups[group].count : 0;
        }
        TG_TRY(scale_goal(def, &event->to, event->formation, npcs, factor, error));
    }
    return THRONG_OK;
}

throng_status tg_scale_npcs(throng_sim_def *def, uint32_t total, throng_error *error) {
    throng_event_def *events = (throng_event_def *)def->events;
    int64_t at_start = 0;
    int64_t in_waves = 0;
    for (uint32_t i = 0; i < def->group_count; i++) {
        at_start += def->groups[i].count;
    }
    for (uint32_t i = 0; i < def->event_count; i++) {
        in_waves += events[i].type == THRONG_EVENT_SPAWN ? events[i].count : 0;
    }
    const int64_t before = at_start ? at_start : in_waves;
    if (before == 0) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "the scenario has no NPCs for --npcs to scale; give a group a count");
    }
    if (at_start) {
        share((throng_group_def *)def->groups, def->group_count, before, total);
    }
    for (uint32_t i = 0; i < def->event_count; i++) {
        if (events[i].type == THRONG_EVENT_SPAWN) {
            events[i].count = scaled(events[i].count, before, total);
        }
    }
    const uint32_t capacity = scaled(def->capacity, before, total);
    def->capacity = capacity < TG_MAX_NPCS ? capacity : TG_MAX_NPCS;
    return scale_goals(def, (double)total / (double)before, error);
}
