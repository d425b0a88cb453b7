#include "sim/model/model.h"

throng_status tg_model_init(tg_model *model, const throng_sim_def *def, throng_error *error) {
    TG_TRY(tg_def_copy(def, &model->arena, &model->def, error));
    TG_TRY(tg_def_check(model->def, NULL, error));
    TG_TRY(throng_world_create(model->def->world, &model->world, error));
    TG_TRY(tg_def_check(model->def, model->world, error));
    model->dims = model->world->depth ? 3 : 2;
    return tg_fsm_compile(model->def, &model->fsm, error);
}

void tg_model_walk(tg_walk *walk, tg_model *model) {
    TG_WALK_ITEMS(walk, model->archetypes, model->archetypes ? model->def->group_count : 0);
    TG_WALK_ITEMS(walk, model->states, model->fsm.row_count);
    TG_WALK_ARRAY(walk, model->grids);
    tg_goals_walk(walk, &model->goals);
}

void tg_model_free(tg_model *model) {
    tg_model_walk(TG_FREEING, model);
    tg_fsm_free(&model->fsm);
    throng_world_destroy(model->world);
    tg_arena_free(&model->arena);
}

uint32_t tg_first_count(const throng_sim_def *def) {
    uint32_t total = 0;
    for (uint32_t group = 0; group < def->group_count; group++) {
        total += def->groups[group].count;
    }
    return total;
}

static throng_status compile_states(tg_model *model, uint32_t kind, throng_error *error) {
    const throng_kind_def *def = &model->def->kinds[kind];
    const uint32_t first_row = model->fsm.first_rows[kind];
    for (uint32_t i = 0; i < def->state_count; i++) {
        const tg_fsm_row *row = &model->fsm.rows[first_row + i];
        State *state = &model->states[first_row + i];
        state->does = tg_action_flags(def->states[i].action);
        state->does = row->computed ? (state->does & ~ACTION_FAST) | ACTION_COMPUTED : state->does;
        state->pace = (int32_t)tg_round(def->states[i].speed * UNIT);
        state->target =
            row->behaviour.target >= 0 ? -1 : tg_def_find_group(model->def, def->states[i].target);
        state->first_row = (int32_t)first_row;
        state->condition_count = (int32_t)row->plain_count;
        state->mass = def->states[i].mass > 0 ? tg_mass_steps(def->states[i].mass) : 0;
        state->tests = row->tests;
        for (uint32_t k = 0; k < row->plain_count; k++) {
            state->sources |= 1 << row->conditions[k].source;
        }
        TG_TRY(tg_goal_of_place(model, &def->states[i].goal, &state->goal, error));
    }
    return THRONG_OK;
}

throng_status tg_model_compile(tg_model *model, throng_error *error) {
    tg_free(model->archetypes);
    tg_free(model->states);
    model->archetypes = tg_allocate(model->def->group_count, sizeof *model->archetypes);
    model->states = tg_allocate(model->fsm.row_count, sizeof *model->states);
    model->stale = true;
    if (!model->archetypes || !model->states) {
        return TG_FAIL_MEMORY(error, "the kinds");
    }
    int32_t none;
    TG_TRY(tg_goal_of_type(model, GOAL_NONE, &none, error));
    TG_ASSERT(none == 0);
    for (uint32_t kind = 0; kind < model->def->kind_count; kind++) {
        TG_TRY(compile_states(model, kind, error));
    }
    for (uint32_t group = 0; group < model->def->group_count; group++) {
        TG_TRY(tg_archetype_compile(model, group, &model->archetypes[group], error));
    }
    return tg_grids_choose(model, error);
}

/* The navigator needs to know where those are that it plans toward, or around. */
int32_t tg_model_features(tg_model *model) {
    int32_t features = model->fsm.program.features;
    for (size_t i = 0; i < model->goals.list.count; i++) {
        const tg_goal goal = model->goals.list.items[i];
        features |= tg_goal_has(goal, GOAL_HUNTS) ? FEATURE_QUARRY : 0;
        if (goal.type == GOAL_GROUP) {
            model->archetypes[goal.group].words.flags |= KIND_TRACKED;
        }
    }
    for (uint32_t group = 0; group < model->def->group_count; group++) {
        Kind *kind = &model->archetypes[group].words;
        kind->flags |= model->dims == 2 && kind->flags & KIND_SOLID ? KIND_TRACKED : 0;
        features |= kind->features;
    }
    return features;
}
