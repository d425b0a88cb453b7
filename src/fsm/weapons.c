/* The weapons of the strike pass. The move pass fires those that only deal a fixed damage. */
#include "fsm/compiler.h"

enum {
    HIT_WORK = 8,       /* beside its instructions */
    SLOWEST_SHOT = 32,  /* so that the ticks of a flight can be counted */
    FASTEST_SHOT = 1024 /* cells in a tick: any faster also lands at once */
};

/* A kind's weapon or a state's. Its texts stay where they are, for an error to find their keys. */
typedef struct armament {
    throng_weapon_def def;
    const char *const *damage, *const *cooldown;
    const void *speed;
} armament;

static armament armament_of(const throng_kind_def *kind, const throng_weapon_def *own) {
    if (own) {
        return (armament){*own, &own->damage_value, &own->cooldown_value, &own->speed};
    }
    return (armament){{.damage = kind->weapon_damage,
                       .range = kind->weapon_range,
                       .cooldown = kind->weapon_cooldown,
                       .self_damage = kind->weapon_self_damage,
                       .speed = kind->weapon_speed,
                       .splash = kind->weapon_splash,
                       .push = kind->weapon_push,
                       .add = kind->weapon_add,
                       .add_count = kind->weapon_add_count},
                      &kind->weapon_damage_value,
                      &kind->weapon_cooldown_value,
                      &kind->weapon_speed};
}

static bool is_armed(const throng_kind_def *kind) {
    return kind->weapon_damage != 0 || kind->weapon_self_damage != 0 || kind->weapon_damage_value ||
           kind->weapon_add_count || kind->weapon_push > 0;
}

static bool strikes(const throng_kind_def *kind) {
    bool found = kind->weapon_damage < 0 || kind->weapon_damage_value ||
                 kind->weapon_cooldown_value || kind->weapon_add_count || kind->weapon_speed > 0 ||
                 kind->weapon_splash > 0 || kind->weapon_push > 0;
    for (uint32_t i = 0; i < kind->state_count; i++) {
        found |= kind->states[i].weapon != NULL;
    }
    return found;
}

static int32_t step_of(const tg_compiler *c, double speed, int32_t least, int32_t most) {
    const double step = tg_lesser(speed / c->def->tick_rate * TG_ONE, most);
    return speed > 0 ? tg_max((int32_t)tg_round(step), least) : 0;
}

static throng_status compile_weapon(tg_compiler *c, armament arms, Weapon *weapon) {
    tg_effects hitting = {.flies = arms.def.speed > 0};
    tg_effects firing = {0};
    const tg_term *term;
    TG_TRY(tg_value_of(c, arms.damage, arms.def.damage, &term));
    tg_emit_effect(c, &hitting, DEAL_DAMAGE, 0, term);
    TG_TRY(tg_compile_hits(c, arms.def.add, arms.def.add_count, &hitting));
    if (hitting.carried_count > MOST_CARRIED) {
        tg_error_set(c->error, THRONG_ERROR_INPUT,
                     "a shot in flight holds at most %d values of the one who fired it, and this "
                     "weapon uses more; work some of them out in a variable",
                     MOST_CARRIED);
        return tg_blame(c, THRONG_ERROR_INPUT, arms.speed);
    }
    TG_TRY(tg_value_of(c, arms.cooldown, arms.def.cooldown, &term));
    tg_emit_effect(c, &firing, SET_COOLDOWN, 0, term);
    for (int32_t i = 0; i < hitting.carried_count; i++) {
        tg_emit_effect(c, &firing, SET_CARRIED, i, hitting.carried[i]);
    }
    *weapon = (Weapon){.range = tg_to_fixed(arms.def.range),
                       .self_damage = (int32_t)tg_round(arms.def.self_damage * TG_HEALTH_ONE),
                       .firing = firing.first,
                       .hitting = hitting.first,
                       .step = step_of(c, arms.def.speed, SLOWEST_SHOT, FASTEST_SHOT * TG_ONE),
                       .splash = tg_to_fixed(arms.def.splash),
                       .push = step_of(c, arms.def.push, 1, MOST_THROWN),
                       .work = HIT_WORK + hitting.work};
    return THRONG_OK;
}

static double sight_in(const throng_kind_def *kind, const throng_state_def *state) {
    const int32_t sense = tg_kind_find_sense(kind, state->target);
    return sense >= 0 && kind->senses[sense].range > 0 ? kind->senses[sense].range : kind->sight;
}

throng_status tg_compile_weapons(tg_compiler *c) {
    const throng_kind_def *kind = c->kind;
    if (!strikes(kind)) {
        return THRONG_OK;
    }
    c->setting = TG_IN_WEAPON;
    Weapon shared;
    TG_TRY(compile_weapon(c, armament_of(kind, NULL), &shared));
    for (uint32_t i = 0; i < kind->state_count; i++) {
        const throng_state_def *state = &kind->states[i];
        tg_fsm_row *row = &c->fsm->rows[c->fsm->first_rows[tg_kind_index(c, kind)] + i];
        Weapon weapon = shared;
        TG_TRY(state->weapon ? compile_weapon(c, armament_of(kind, state->weapon), &weapon)
                             : THRONG_OK);
        if (weapon.range == 0 && (state->weapon || kind->sight == 0)) {
            weapon.range = tg_to_fixed(sight_in(kind, state));
        }
        if (tg_state_does(state, ACTION_FIRES) && (state->weapon || is_armed(kind))) {
            row->behaviour.weapon = tg_emit(c, &weapon, Weapon_quads);
            c->program->features |=
                FEATURE_STRIKES | FEATURE_EFFECTS | FEATURE_HARM | (weapon.push ? FEATURE_PUSH : 0);
            c->program->splashes |= weapon.splash > 0;
        }
    }
    c->setting = TG_IN_STATE;
    return THRONG_OK;
}
