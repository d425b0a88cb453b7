#include "def/names.h"

#include "base/text.h"
#include "rules/schema/behaviour.h"

/* An array of defs that have names. */
typedef struct named_defs {
    const void *defs;
    size_t stride, name_offset;
    uint32_t count;
} named_defs;

#define NAMED_DEFS(type, defs, count)                                                              \
    ((named_defs){defs, sizeof(type), offsetof(type, name), count})

static const char anywhere[] = "anywhere";

static named_defs kinds_of(const throng_sim_def *def) {
    return NAMED_DEFS(throng_kind_def, def->kinds, def->kind_count);
}

static named_defs groups_of(const throng_sim_def *def) {
    return NAMED_DEFS(throng_group_def, def->groups, def->group_count);
}

static named_defs zones_of(const throng_sim_def *def) {
    return NAMED_DEFS(throng_zone_def, def->world->zones, def->world->zone_count);
}

static named_defs layers_of(const throng_sim_def *def) {
    return NAMED_DEFS(throng_layer_def, def->world->layers, def->world->layer_count);
}

static named_defs globals_of(const throng_sim_def *def) {
    return NAMED_DEFS(throng_global_def, def->globals, def->global_count);
}

static named_defs states_of(const throng_kind_def *kind) {
    return NAMED_DEFS(throng_state_def, kind->states, kind->state_count);
}

static named_defs variables_of(const throng_kind_def *kind) {
    return NAMED_DEFS(throng_variable_def, kind->variables, kind->variable_count);
}

static named_defs senses_of(const throng_kind_def *kind) {
    return NAMED_DEFS(throng_sense_def, kind->senses, kind->sense_count);
}

static const char *name_at(named_defs names, uint32_t index) {
    return tg_load_pointer(names.defs, index * names.stride + names.name_offset);
}

static int32_t find(named_defs names, const char *name) {
    for (uint32_t i = 0; name && i < names.count; i++) {
        if (name_at(names, i) && strcmp(name_at(names, i), name) == 0) {
            return (int32_t)i;
        }
    }
    return -1;
}

static void offer(tg_suggestion *suggestion, named_defs names) {
    for (uint32_t i = 0; i < names.count; i++) {
        tg_suggestion_offer(suggestion, name_at(names, i));
    }
}

int32_t tg_def_find_kind(const throng_sim_def *def, const char *name) {
    return find(kinds_of(def), name);
}

int32_t tg_def_find_group(const throng_sim_def *def, const char *name) {
    return find(groups_of(def), name);
}

int32_t tg_def_find_zone(const throng_sim_def *def, const char *name) {
    return find(zones_of(def), name);
}

int32_t tg_def_find_layer(const throng_sim_def *def, const char *name) {
    return find(layers_of(def), name);
}

int32_t tg_def_find_global(const throng_sim_def *def, const char *name) {
    return find(globals_of(def), name);
}

int32_t tg_kind_find_state(const throng_kind_def *kind, const char *name) {
    return find(states_of(kind), name);
}

int32_t tg_kind_find_variable(const throng_kind_def *kind, const char *name) {
    return find(variables_of(kind), name);
}

int32_t tg_kind_find_sense(const throng_kind_def *kind, const char *name) {
    return find(senses_of(kind), name);
}

int32_t tg_state_find_rate(const throng_state_def *state, const char *name) {
    return find(NAMED_DEFS(throng_effect_def, state->rates, state->rate_count), name);
}

static const char *const whom[] = {
    [~WHO_ENEMIES] = "enemies", [~WHO_ALLIES] = "allies", [~WHO_ANYONE] = "anyone"};

bool tg_def_find_who(const throng_sim_def *def, const char *name, int32_t *who) {
    for (int32_t i = 0; i < (int32_t)TG_COUNT_OF(whom); i++) {
        if (!name || strcmp(name, whom[i]) == 0) {
            *who = ~i;
            return true;
        }
    }
    *who = tg_def_find_group(def, name);
    return *who >= 0;
}

static tg_named find_keyword(const char *name) {
    for (uint32_t type = 0; name && type < GOAL_TYPE_COUNT; type++) {
        if (tg_goal_types[type].flags & GOAL_KEYWORD &&
            strcmp(tg_goal_types[type].word, name) == 0) {
            return (tg_named){TG_NAMED_GOAL, type};
        }
    }
    return (tg_named){name && strcmp(name, anywhere) == 0 ? TG_NAMED_ANYWHERE : TG_NAMED_NOTHING,
                      0};
}

tg_named tg_def_find_place(const throng_sim_def *def, const char *name) {
    const int32_t zone = tg_def_find_zone(def, name);
    if (zone >= 0) {
        return (tg_named){TG_NAMED_ZONE, (uint32_t)zone};
    }
    const int32_t group = tg_def_find_group(def, name);
    if (group >= 0) {
        return (tg_named){TG_NAMED_GROUP, (uint32_t)group};
    }
    return find_keyword(name);
}

throng_status tg_check_name(const char *name, const char *noun, const tg_key *key,
                            throng_error *error) {
    if (!name || !name[0]) {
        return TG_FAIL_AT(error, key, "a %s needs a name", noun);
    }
    if (strlen(name) > TG_MAX_NAME) {
        return TG_FAIL_AT(error, key, "the name of this %s is %zu bytes long; the most is %d", noun,
                          strlen(name), TG_MAX_NAME);
    }
    return THRONG_OK;
}

static throng_status check_unique(named_defs names, const char *noun, const tg_key *list,
                                  throng_error *error) {
    for (uint32_t i = 0; i < names.count; i++) {
        const char *name = name_at(names, i);
        const tg_key key = name && name[0] ? tg_key_child(list, name) : tg_key_index(list, i);
        TG_TRY(tg_check_name(name, noun, &key, error));
        if (find(names, name) != (int32_t)i) {
            return TG_FAIL_AT(error, &key, "two %ss are called '%s'; rename one", noun, name);
        }
    }
    return THRONG_OK;
}

/* A goal is written as a bare name, so each name must stand for one thing. "home" is too natural a
 * name for a zone to be kept from it. */
static throng_status check_place_names(const throng_sim_def *def, named_defs names,
                                       tg_named_type type, const tg_key *list,
                                       throng_error *error) {
    TG_TRY(check_unique(names, type == TG_NAMED_ZONE ? "zone" : "group", list, error));
    for (uint32_t i = 0; i < names.count; i++) {
        const char *name = name_at(names, i);
        const tg_key key = tg_key_child(list, name);
        const tg_named keyword = find_keyword(name);
        if (keyword.type == TG_NAMED_ANYWHERE ||
            (keyword.type == TG_NAMED_GOAL && tg_goal_types[keyword.index].flags & GOAL_RESERVED)) {
            return TG_FAIL_AT(error, &key, "'%s' is a keyword for a place; choose another name",
                              name);
        }
        if (tg_def_find_place(def, name).type != type) {
            return TG_FAIL_AT(error, &key,
                              "a zone is called '%s' too; zones and groups share one set of names, "
                              "so rename one",
                              name);
        }
    }
    return THRONG_OK;
}

throng_status tg_check_names(const throng_sim_def *def, throng_error *error) {
    const tg_key globals = tg_def_key(def, &def->globals);
    const tg_key kinds = tg_def_key(def, &def->kinds);
    const tg_key groups = tg_def_key(def, &def->groups);
    const tg_key zones_key = tg_def_key(def, &def->world->zones);
    const tg_key layers_key = tg_def_key(def, &def->world->layers);
    TG_TRY(check_unique(layers_of(def), "layer", &layers_key, error));
    TG_TRY(check_unique(globals_of(def), "global", &globals, error));
    TG_TRY(check_place_names(def, zones_of(def), TG_NAMED_ZONE, &zones_key, error));
    TG_TRY(check_place_names(def, groups_of(def), TG_NAMED_GROUP, &groups, error));
    TG_TRY(check_unique(kinds_of(def), "kind", &kinds, error));
    for (uint32_t i = 0; i < def->kind_count; i++) {
        const throng_kind_def *kind = &def->kinds[i];
        const tg_key key = tg_key_child(&kinds, kind->name);
        const tg_key states = tg_key_child(&key, TG_KEY_OF(kind, states));
        const tg_key variables = tg_key_child(&key, TG_KEY_OF(kind, variables));
        const tg_key senses = tg_key_child(&key, TG_KEY_OF(kind, senses));
        TG_TRY(check_unique(states_of(kind), "state", &states, error));
        TG_TRY(check_unique(variables_of(kind), "variable", &variables, error));
        TG_TRY(check_unique(senses_of(kind), "sense", &senses, error));
    }
    return THRONG_OK;
}

throng_status tg_check_named(const throng_sim_def *def, const char *name, unsigned allowed,
                             const char *wanted, const tg_key *key, throng_error *error) {
    const tg_named_type type = tg_def_find_place(def, name).type;
    if (allowed >> type & 1) {
        return THRONG_OK;
    }
    if (!name) {
        return TG_FAIL_AT(error, key, "a name is missing; give %s", wanted);
    }
    if (type != TG_NAMED_NOTHING) {
        const char *found = type == TG_NAMED_GROUP ? "a group" : "a keyword";
        return TG_FAIL_AT(error, key, "'%s' is %s, but this must be %s", name,
                          type == TG_NAMED_ZONE ? "a zone" : found, wanted);
    }
    tg_suggestion suggestion = {.name = name};
    offer(&suggestion, allowed & TG_ZONES ? zones_of(def) : (named_defs){0});
    offer(&suggestion, allowed & TG_GROUPS ? groups_of(def) : (named_defs){0});
    if (allowed >> TG_NAMED_ANYWHERE & 1) {
        tg_suggestion_offer(&suggestion, anywhere);
    }
    for (int goal = 0; goal < GOAL_TYPE_COUNT && allowed >> TG_NAMED_GOAL & 1; goal++) {
        if (tg_goal_types[goal].flags & GOAL_KEYWORD) {
            tg_suggestion_offer(&suggestion, tg_goal_types[goal].word);
        }
    }
    return TG_FAIL_AT(error, key, "'%s' is not %s; %s", name, wanted,
                      tg_suggestion_text(&suggestion));
}

throng_status tg_check_kind_name(const throng_sim_def *def, const char *name, const tg_key *key,
                                 throng_error *error) {
    if (tg_def_find_kind(def, name) >= 0) {
        return THRONG_OK;
    }
    tg_suggestion suggestion = {.name = name ? name : ""};
    offer(&suggestion, kinds_of(def));
    if (!name) {
        return TG_FAIL_AT(error, key, "a group needs a kind; %s", tg_suggestion_text(&suggestion));
    }
    return TG_FAIL_AT(error, key, "unknown kind '%s'; %s", name, tg_suggestion_text(&suggestion));
}

throng_status tg_check_who(const throng_sim_def *def, const char *name, throng_error *error) {
    int32_t who;
    if (tg_def_find_who(def, name, &who)) {
        return THRONG_OK;
    }
    tg_suggestion suggestion = {.name = name};
    for (size_t i = 0; i < TG_COUNT_OF(whom); i++) {
        tg_suggestion_offer(&suggestion, whom[i]);
    }
    offer(&suggestion, groups_of(def));
    return TG_FAIL(error, THRONG_ERROR_INPUT,
                   "'%s' is not a group, 'enemies', 'allies' or 'anyone'; %s", name,
                   tg_suggestion_text(&suggestion));
}

throng_status tg_check_target(const throng_sim_def *def, const throng_kind_def *kind,
                              const char *name, throng_error *error) {
    if (!kind->sense_count) {
        return tg_check_named(def, name, TG_GROUPS, "a group", &(tg_key){""}, error);
    }
    if (tg_kind_find_sense(kind, name) >= 0 || tg_def_find_group(def, name) >= 0) {
        return THRONG_OK;
    }
    tg_suggestion suggestion = {.name = name};
    offer(&suggestion, senses_of(kind));
    offer(&suggestion, groups_of(def));
    return TG_FAIL(error, THRONG_ERROR_INPUT, "'%s' is not a sense or a group; %s", name,
                   tg_suggestion_text(&suggestion));
}

static throng_status check_among(named_defs names, const char *name, const char *noun,
                                 throng_error *error) {
    if (find(names, name) >= 0) {
        return THRONG_OK;
    }
    tg_suggestion suggestion = {.name = name ? name : ""};
    offer(&suggestion, names);
    return TG_FAIL(error, THRONG_ERROR_INPUT, "the %s '%s'; %s", noun, suggestion.name,
                   tg_suggestion_text(&suggestion));
}

throng_status tg_check_layer_name(const throng_sim_def *def, const char *name,
                                  throng_error *error) {
    return check_among(layers_of(def), name, "world has no layer", error);
}

throng_status tg_check_global_name(const throng_sim_def *def, const char *name,
                                   throng_error *error) {
    return check_among(globals_of(def), name, "scenario has no global", error);
}

throng_status tg_check_state_name(const throng_kind_def *kind, const char *name,
                                  throng_error *error) {
    if (tg_kind_find_state(kind, name) >= 0) {
        return THRONG_OK;
    }
    tg_suggestion suggestion = {.name = name};
    offer(&suggestion, states_of(kind));
    return TG_FAIL(error, THRONG_ERROR_INPUT, "kind '%s' has no state '%s'; %s", kind->name, name,
                   tg_suggestion_text(&suggestion));
}
