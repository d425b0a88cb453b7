/* The grids for sight and flocking. A search reads a few of them, however many kinds there are.
 *
 * Those who are sought by team share a grid for each team, and only giants stand apart. Those who
 * are sought by group, or flock, have one of their kin as well. Where some see so far that its bins
 * would be crowded, a fine grid serves the near ranges and a coarse one the rest. */
#include "sim/model/model.h"

enum {
    SENSE_WORK = 1024, /* bodies that one search may read */
    FAR_SHARE = 4,     /* of which the far ranges get one in so many */
    SENSE_BINS = 1024, /* that it may visit for the near ranges, and again for the far */
    FINE_RADII = 16,   /* a bin this wide holds up to 90 bodies */
    COARSEST_RADII = 24,
    LEAST_NEAR_BINS = 3 /* that the near ranges reach over */
};

/* Groups that share grids, and who looks for them. */
typedef struct family {
    bool members[TG_MAX_GROUPS], watchers[TG_MAX_GROUPS];
    bool by_team;
    uint32_t teams;
    int32_t least_radius, radius, flock_range;
} family;

static const Kind *kind_of(const tg_model *model, uint32_t group) {
    return &tg_archetype_of(model, group)->words;
}

/* Whether a search for `who` is one for a group: as part of a team, or else as a group. */
static bool finds(const tg_model *model, uint32_t watcher, int32_t who, uint32_t group,
                  bool by_team) {
    const int32_t own = kind_of(model, watcher)->team;
    const int32_t other = kind_of(model, group)->team;
    if (!by_team) {
        return who == (int32_t)group || (who == WHO_ALLIES && own < 0 && watcher == group);
    }
    return who == WHO_ANYONE ||
           (own >= 0 && other >= 0 && who == (own == other ? WHO_ALLIES : WHO_ENEMIES));
}

/* In any state, or with any sense. */
static bool looks_for(const tg_model *model, uint32_t watcher, uint32_t group, bool by_team) {
    const throng_kind_def *kind = tg_archetype_of(model, watcher)->kind;
    const Quad *senses = model->fsm.program.code + tg_row_of(model, watcher, 0)->behaviour.senses;
    bool found = false;
    for (uint32_t i = 0; i < kind->state_count && kind_of(model, watcher)->sight > 0; i++) {
        const State *state = tg_state_of(model, watcher, i);
        found |= tg_row_of(model, watcher, i)->behaviour.target < 0 &&
                 finds(model, watcher, state->target, group, by_team);
        found |= state->tests & CONDITION_COUNTS_ALLIES &&
                 finds(model, watcher, WHO_ALLIES, group, by_team);
    }
    for (uint32_t i = 0; i < kind->sense_count; i++) {
        found |= finds(model, watcher, as_sense(senses[i]).who, group, by_team);
    }
    return found;
}

/* Takes a group in, if it flocks with these or anyone looks for it. */
static void offer(const tg_model *model, family *f, uint32_t group) {
    const Kind *kind = kind_of(model, group);
    f->members[group] = !f->by_team && kind->flock_range > 0;
    for (uint32_t watcher = 0; watcher < model->def->group_count; watcher++) {
        const bool looks = looks_for(model, watcher, group, f->by_team);
        f->watchers[watcher] |= looks;
        f->members[group] |= looks;
    }
    if (f->members[group]) {
        f->least_radius = f->teams ? tg_min(f->least_radius, kind->radius) : kind->radius;
        f->radius = tg_max(f->radius, kind->radius);
        f->flock_range = f->by_team ? 0 : kind->flock_range;
        f->teams |= 1U << (f->by_team ? tg_archetype_of(model, group)->social_team : 0);
    }
}

/* The widest sight among its watchers that is at most `most`; 0 for none. */
static int32_t widest_sight(const tg_model *model, const family *f, int32_t most) {
    int32_t widest = 0;
    for (uint32_t group = 0; group < model->def->group_count; group++) {
        const int32_t sight = tg_archetype_of(model, group)->reach;
        widest = f->watchers[group] && sight <= most ? tg_max(widest, sight) : widest;
    }
    return widest;
}

/* The side that suits the shortest search, and keeps a bin from being crowded. */
static int32_t fine_side(const tg_model *model, const family *f) {
    int32_t side = tg_min(FINE_RADII * f->least_radius, f->flock_range ? f->flock_range : NEVER);
    for (uint32_t group = 0; group < model->def->group_count; group++) {
        side = f->watchers[group] ? tg_min(side, tg_archetype_of(model, group)->reach + f->radius)
                                  : side;
    }
    return side;
}

/* How many sides a search may be wide, if it visits so many grids. */
static int32_t sides_across(const tg_model *model, int32_t grids) {
    int32_t across = model->dims == 2 ? 16 : 6;
    while (across > 1 &&
           (across + 1) * (across + 1) * (model->dims == 3 ? across + 1 : 1) * grids > SENSE_BINS) {
        across--;
    }
    return across;
}

/* Adds a link at the start of a chain. */
static bool add_link(tg_model *model, const family *f, Grid grid, int32_t side, int32_t *chain) {
    const int32_t first = (int32_t)model->grids.count;
    tg_grid_set_side(&grid, side);
    grid.radius = f->radius;
    grid.teams = (int32_t)f->teams;
    grid.next = *chain;
    *chain = first;
    for (uint32_t teams = f->teams; teams; teams >>= 1) {
        if (!TG_PUSH(model->grids, grid)) {
            return false;
        }
    }
    for (uint32_t group = 0; group < model->def->group_count; group++) {
        tg_archetype *archetype = &model->archetypes[group];
        int32_t count = 0;
        while (f->members[group] && archetype->socials[count] >= 0) {
            count++;
            TG_ASSERT(count < TG_MOST_SOCIALS);
        }
        if (f->members[group]) {
            archetype->socials[count] = first + (f->by_team ? archetype->social_team : 0);
            model->most_socials = tg_max(model->most_socials, count + 1);
        }
    }
    return true;
}

static bool add_family(tg_model *model, const family *f, int32_t across, int32_t work,
                       int32_t *chain) {
    const int32_t sight = widest_sight(model, f, NEVER);
    const int32_t coarse = 2 * (sight ? sight + f->radius : 0) / across;
    const int32_t fine = tg_max(fine_side(model, f), 2 * f->flock_range / across);
    Grid near = {.least_range = -1, .most_range = NEVER, .work = work};
    const int32_t side = tg_max(fine, FINE_RADII * f->least_radius);
    const int32_t most_near = side * across / 2 - f->radius;
    if (coarse <= tg_max(fine, COARSEST_RADII * f->least_radius) || most_near <= 0) {
        return add_link(model, f, near, tg_max(fine, coarse), chain);
    }
    near.most_range =
        tg_max(widest_sight(model, f, most_near), tg_min(LEAST_NEAR_BINS * side, most_near));
    near.work -= work / FAR_SHARE;
    const Grid far = {
        .least_range = near.most_range, .most_range = NEVER, .work = work / FAR_SHARE};
    return add_link(model, f, far, coarse, chain) && add_link(model, f, near, side, chain);
}

static bool add_kin(tg_model *model, uint32_t group) {
    const tg_archetype *own = tg_archetype_of(model, group);
    family f = {0};
    for (uint32_t other = group; other < model->def->group_count; other++) {
        const tg_archetype *mate = tg_archetype_of(model, other);
        if (other == group || (own->words.flock_range && mate->kind == own->kind &&
                               mate->words.team == own->words.team)) {
            offer(model, &f, other);
        }
    }
    int32_t chain = -1;
    const bool fine = !f.teams || add_family(model, &f, sides_across(model, 1), SENSE_WORK, &chain);
    for (uint32_t other = group; other < model->def->group_count; other++) {
        Kind *kind = &model->archetypes[other].words;
        kind->kin_grid = f.members[other] ? chain : kind->kin_grid;
    }
    return fine;
}

/* A body that is small beside the shortest sight widens no search by much. */
static family team_family(const tg_model *model, int32_t size) {
    int32_t least_sight = NEVER;
    for (uint32_t group = 0; group < model->def->group_count; group++) {
        const int32_t sight = tg_archetype_of(model, group)->reach;
        least_sight = sight > 0 ? tg_min(least_sight, sight) : least_sight;
    }
    family f = {.by_team = true};
    for (uint32_t group = 0; group < model->def->group_count; group++) {
        const Kind *kind = kind_of(model, group);
        if ((kind->radius <= least_sight / 4 ? 0 : kind->contact_grid) == size) {
            offer(model, &f, group);
        }
    }
    return f;
}

static bool add_teams(tg_model *model) {
    int32_t families = 0;
    int32_t grids = 0;
    for (int32_t size = 0; size < model->contact_grids; size++) {
        uint32_t teams = team_family(model, size).teams;
        for (families += teams != 0; teams; teams &= teams - 1) {
            grids++;
        }
    }
    /* The largest come first in the chain. They are few, and leave their work to the rest. */
    for (int32_t size = 0; size < model->contact_grids && families; size++) {
        const family f = team_family(model, size);
        if (f.teams && !add_family(model, &f, sides_across(model, grids), SENSE_WORK / families,
                                   &model->team_chain)) {
            return false;
        }
    }
    return true;
}

/* Those with no team are sought by team only as `anyone`. A definition that does that has a number
 * to spare for them. */
static void number_teamless(tg_model *model) {
    int32_t teams = 0;
    for (uint32_t group = 0; group < model->def->group_count; group++) {
        teams = tg_max(teams, kind_of(model, group)->team + 1);
    }
    model->teamless = teams < TG_MAX_TEAMS ? (int32_t)(1U << teams) : 0;
    for (uint32_t group = 0; group < model->def->group_count; group++) {
        const int32_t team = kind_of(model, group)->team;
        model->archetypes[group].social_team = team < 0 ? teams : team;
    }
}

bool tg_social_grids_choose(tg_model *model) {
    number_teamless(model);
    model->team_chain = -1;
    model->most_socials = 0;
    for (uint32_t group = 0; group < model->def->group_count; group++) {
        model->archetypes[group].words.kin_grid = -1;
        memset(model->archetypes[group].socials, -1, sizeof model->archetypes[group].socials);
    }
    for (uint32_t group = 0; group < model->def->group_count; group++) {
        if (kind_of(model, group)->kin_grid < 0 && !add_kin(model, group)) {
            return false;
        }
    }
    return add_teams(model);
}
