/* Finds the bits that a large simulation's records share, and will go on sharing. */
#include "def/events.h"
#include "sim/mirror/mirror.h"

/* A smaller crowd would gain less than it lost by missing the driver's cache of shaders. */
enum {
    LEAST_TO_TAILOR_FOR = 8192
};

/* One that repeats for ever counts for as long as the scenario says that it runs. */
static double times_of(const throng_sim_def *def, const throng_event_def *event) {
    const double seconds = (double)def->ticks / def->tick_rate;
    return event->every > 0 ? (event->times ? event->times : seconds / event->every) : 1;
}

bool tg_is_worth_tailoring(const tg_mirror *mirror) {
    const throng_sim_def *def = mirror->model->def;
    double count = tg_first_count(def);
    for (uint32_t i = 0; i < def->event_count; i++) {
        const throng_event_def *event = &def->events[i];
        count += event->type == THRONG_EVENT_SPAWN ? event->count * times_of(def, event) : 0;
    }
    count = def->capacity ? def->capacity : tg_greater(count, mirror->roster.used);
    return count >= LEAST_TO_TAILOR_FOR;
}

static void take_words(void *zeros, void *ones, const void *record, size_t size, bool first) {
    const uint8_t *bytes = record;
    for (size_t i = 0; i < size; i++) {
        uint8_t *zero = (uint8_t *)zeros + i;
        uint8_t *one = (uint8_t *)ones + i;
        *zero = (uint8_t)((first ? UINT8_MAX : *zero) & ~bytes[i]);
        *one = (uint8_t)((first ? UINT8_MAX : *one) & bytes[i]);
    }
}

#define TAKE(name, record, first)                                                                  \
    take_words(&known->zeros.name, &known->ones.name, record, sizeof known->ones.name, first)
#define FORGET(field) (known->zeros.field = known->ones.field = 0)
#define KEEP(field) (known->zeros.field = all.zeros.field, known->ones.field = all.ones.field)

static void take_all(const tg_mirror *mirror, tg_known *known) {
    const tg_model *model = mirror->model;
    TAKE(params, &mirror->params, true);
    for (uint32_t group = 0; group < model->def->group_count; group++) {
        TAKE(kind, &tg_archetype_of(model, group)->words, group == 0);
    }
    for (uint32_t row = 0; row < model->fsm.row_count; row++) {
        TAKE(state, &model->states[row], row == 0);
    }
    for (size_t i = 0; i < model->goals.list.count; i++) {
        const GoalType type = model->goals.list.items[i].type;
        const Goal goal = {.type = (int32_t)type, .flags = tg_goal_types[type].flags};
        TAKE(goal, &goal, i == 0);
    }
    for (int32_t i = 0; i < (int32_t)model->grids.count; i++) {
        if (i < model->contact_grids) {
            TAKE(contact_grid, &model->grids.items[i], i == 0);
        } else {
            TAKE(social_grid, &model->grids.items[i], i == model->contact_grids);
        }
    }
}

/* What no command changes. Nothing of the map's size is kept, so that levels share shaders. */
static void keep_lasting(tg_known all, tg_known *known) {
    /* clang-format off */
    KEEP(params.tick_rate); KEEP(params.look_mask); KEEP(params.agility); KEEP(params.firmness);
    KEEP(params.contact_grids);
    KEEP(kind.radius); KEEP(kind.step); KEEP(kind.min_step); KEEP(kind.acceleration);
    KEEP(kind.flags); KEEP(kind.margin); KEEP(kind.mass); KEEP(kind.headway_share);
    KEEP(kind.foresight); KEEP(kind.contact_grid); KEEP(kind.track_mask); KEEP(kind.home_heading);
    KEEP(kind.team); KEEP(kind.sight); KEEP(kind.cone); KEEP(kind.weapon_range);
    KEEP(kind.mark); KEEP(kind.cooldown); KEEP(kind.cooldown_subticks);
    KEEP(kind.flock_range); KEEP(kind.separation); KEEP(kind.cohesion); KEEP(kind.alignment);
    KEEP(contact_grid.shift); KEEP(contact_grid.scale); KEEP(contact_grid.side);
    KEEP(contact_grid.radius); KEEP(contact_grid.step);
    /* clang-format on */
    known->zeros.kind.flags &= ~KIND_TRACKED;
    known->ones.kind.flags &= ~KIND_TRACKED;
}

/* What only new states change. */
static void keep_of_states(tg_known all, tg_known *known) {
    /* clang-format off */
    KEEP(params.most_socials); KEEP(params.team_chain); KEEP(params.sense_count);
    KEEP(params.variable_stride);
    KEEP(kind.wall_margin); KEEP(kind.weapon_damage); KEEP(kind.self_damage); KEEP(kind.goal);
    KEEP(kind.route); KEEP(kind.last_seen_goal); KEEP(kind.kin_grid); KEEP(kind.features);
    KEEP(state); KEEP(social_grid);
    /* clang-format on */
    FORGET(state.conditions_at);
    FORGET(social_grid.first_bin);
    FORGET(social_grid.columns);
    FORGET(social_grid.rows);
    FORGET(social_grid.bins);
}

static void keep_goals(tg_known all, tg_known *known) {
    KEEP(goal.type);
    KEEP(goal.flags);
}

tg_known tg_known_of(const tg_mirror *mirror, int32_t features) {
    tg_known all = {0};
    tg_known known = {0};
    if (!mirror->backend->features.tailored) {
        return known;
    }
    take_all(mirror, &all);
    keep_lasting(all, &known);
    if (!mirror->expects_commands) {
        keep_of_states(all, &known);
        if (!any_of(features, FEATURE_ORDERS)) {
            keep_goals(all, &known);
        }
    }
    return known;
}
