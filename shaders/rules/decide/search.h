/* Whom an NPC looks for, and in which grids. */
#ifndef RULES_DECIDE_SEARCH_H
#define RULES_DECIDE_SEARCH_H

#include "rules/space/grid.h"

/* Who is sought, in which chain of grids. */
STRUCT(Search) {
    int chain;
    int teams;   /* a bit for each; the grids of kin have only the first */
    int group;   /* -1 for any */
    int marks;   /* of the filter that they must pass, or 0 */
    bool counts; /* if not, it stops where none could be nearer */
};

/* Whether a search is for this social body, wherever that is. */
RULE bool is_sought(Env env, Search search, Place place, SocialTraits traits) {
    return (search.group < 0 || group_of(place) == search.group) &&
           (!HAS(FEATURE_SENSES) || search.marks == 0 ||
            any_of(as_finding(READ(worked, traits.slot)).marks, search.marks));
}

RULE Search search_for_teams(Env env, int teams) {
    Search search;
    search.chain = PARAM(team_chain);
    search.teams = teams;
    search.group = -1;
    search.marks = 0;
    search.counts = true;
    return search;
}

RULE Search search_for_group(Env env, int group) {
    Search search;
    search.chain = load_kind(env, group).kin_grid;
    search.teams = 1;
    search.group = group;
    search.marks = 0;
    search.counts = true;
    return search;
}

RULE Search search_for(Env env, int group, Sense sense) {
    int team = load_kind(env, group).team;
    int own_team = team < 0 ? 0 : shift_left(1, team);
    int teams = team < 0 ? 0 : ~(own_team | PARAM(teamless));
    teams = sense.who == WHO_ALLIES ? own_team : (sense.who == WHO_ANYONE ? -1 : teams);
    int kin = sense.who == WHO_ALLIES && team < 0 ? group : sense.who;
    Search search = kin >= 0 ? search_for_group(env, kin) : search_for_teams(env, teams);
    search.marks = sense.marks;
    return search;
}

/* One of the senses of a group in some state, or for -1, that by which it finds its targets. */
RULE Sense sense_of(Env env, int group, int row, int index) {
    Sense sense = as_sense(quad(load_state(env, row).target, load_kind(env, group).sight, 0, 0));
    if (HAS(FEATURE_SENSES)) {
        Behaviour behaviour = load_behaviour(env, row);
        index = index < 0 ? behaviour.target : index;
        sense = index < 0 ? sense : as_sense(CODE(behaviour.senses + max(index, 0)));
    }
    return sense;
}

#endif
