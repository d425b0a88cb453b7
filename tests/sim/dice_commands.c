/* Draws the commands of throng.h. */
#include "sim/dice.h"

#include "sim/sim.h"

typedef throng_status spawn_fn(throng_sim *, uint32_t, uint32_t, const throng_place *, uint32_t *,
                               throng_error *);

static throng_status add_npcs(spawn_fn *call, throng_sim *sim, const drawn_command *c) {
    const throng_place places[] = {{THRONG_PLACE_POINT, .point = c->points[0]},
                                   {THRONG_PLACE_POINTS, MOST_LISTED, .points = c->points},
                                   {THRONG_PLACE_RECT, .rect = c->cells},
                                   place_named(c->zones[0]),
                                   place_named("anywhere")};
    const uint32_t choice = c->choice % (2 * TG_COUNT_OF(places));
    return call(sim, c->group, c->id_count, choice < TG_COUNT_OF(places) ? &places[choice] : NULL,
                NULL, &why);
}

static throng_status give_spawn(throng_sim *sim, const drawn_command *c) {
    return add_npcs(throng_sim_spawn, sim, c);
}

static throng_status give_scatter(throng_sim *sim, const drawn_command *c) {
    return add_npcs(throng_sim_scatter, sim, c);
}

static throng_status give_remove(throng_sim *sim, const drawn_command *c) {
    return throng_sim_remove(sim, c->ids, c->id_count, &why);
}

static throng_status give_order(throng_sim *sim, const drawn_command *c) {
    const throng_place goals[] = {
        {THRONG_PLACE_POINT, .point = c->points[0]},
        {THRONG_PLACE_POINT, .point = c->points[1]},
        {THRONG_PLACE_NAMES, 1 + c->id_count % MOST_LISTED, .names = c->zones},
        place_named(c->zones[0]),
        place_named(throng_sim_get_def(sim)->groups[c->group].name),
        place_named("random"),
        place_named("home"),
        place_named("last_seen")};
    const uint32_t choice = c->choice % (TG_COUNT_OF(goals) + 1);
    return throng_sim_order(sim, c->ids, c->id_count,
                            choice < TG_COUNT_OF(goals) ? &goals[choice] : NULL, &why);
}

static throng_status give_order_chase(throng_sim *sim, const drawn_command *c) {
    return throng_sim_order_chase(sim, c->ids, c->id_count, c->ids[MOST_IDS - 1], &why);
}

static throng_status give_give_order(throng_sim *sim, const drawn_command *c) {
    const throng_place goals[] = {{THRONG_PLACE_POINT, .point = c->points[0]},
                                  {THRONG_PLACE_POINT, .point = c->points[1]},
                                  place_named(c->zones[0]),
                                  {THRONG_PLACE_POINTS, MOST_LISTED, .points = c->points},
                                  {THRONG_PLACE_RANDOM, .name = c->zones[0]},
                                  {.type = THRONG_PLACE_NONE}};
    const uint32_t choice = c->choice / 8 % TG_COUNT_OF(goals);
    throng_formation_def formation = throng_default_formation();
    formation.shape = (throng_shape)(c->id_count % 3);
    formation.columns = c->group;
    formation.spacing = fmax(c->amount, 0);
    throng_order_def order = throng_default_order();
    order.goal = goals[choice];
    order.target = order.goal.type == THRONG_PLACE_NONE ? c->ids[MOST_IDS - 1] : THRONG_NOBODY;
    order.queue = c->choice & 1;
    order.has_facing = c->choice & 2;
    order.facing = 40 * c->cells.w;
    order.formation = c->choice & 4 && choice < 3 ? &formation : NULL;
    const uint32_t count = order.goal.count ? 1 + c->id_count % MOST_LISTED : c->id_count;
    return throng_sim_give_order(sim, c->ids, count, &order, &why);
}

static throng_status give_formation_slots(throng_sim *sim, const drawn_command *c) {
    const throng_formation_def formation = throng_default_formation();
    throng_order_def order = throng_default_order();
    order.goal = (throng_place){THRONG_PLACE_POINT, .point = c->points[0]};
    order.has_facing = true;
    order.formation = &formation;
    throng_vec slots[MOST_IDS];
    size_t count;
    const throng_status status = throng_sim_orders(sim, c->ids[0], slots, MOST_IDS, &count, &why);
    return status ? status
                  : throng_sim_formation_slots(sim, c->ids, c->id_count, &order, slots, &why);
}

static throng_status give_set_cost(throng_sim *sim, const drawn_command *c) {
    const double costs[] = {THRONG_NEVER, THRONG_NEVER, 0, 1, 3 + c->amount};
    const bool all = c->choice & 1;
    return throng_sim_set_cost(sim, c->cells, costs[c->choice / 2 % TG_COUNT_OF(costs)],
                               all ? NULL : &c->group, !all, &why);
}

static throng_status give_place(throng_sim *sim, const drawn_command *c) {
    return throng_sim_place(sim, c->ids[0], c->points[0], &why);
}

static throng_status give_drive(throng_sim *sim, const drawn_command *c) {
    const throng_vec velocity = {c->amount, c->points[0].y - 10, 3 - c->amount};
    return throng_sim_drive(sim, c->ids[0], c->choice % 4 ? &velocity : NULL, &why);
}

static throng_status give_damage(throng_sim *sim, const drawn_command *c) {
    return throng_sim_damage(sim, c->ids[0], c->amount, &why);
}

static throng_status give_set_blocked(throng_sim *sim, const drawn_command *c) {
    return throng_sim_set_blocked(sim, c->cells, c->choice % 2, &why);
}

static throng_status give_blast(throng_sim *sim, const drawn_command *c) {
    const throng_circle circle = {c->points[0].x, c->points[0].y, c->points[0].z, c->cells.w};
    return throng_sim_blast(sim, circle, c->amount, c->choice % 2 ? 0 : 9 * c->amount, &why);
}

static throng_status give_push(throng_sim *sim, const drawn_command *c) {
    return throng_sim_push(sim, c->ids, c->id_count, c->points, &why);
}

static throng_status give_set_state(throng_sim *sim, const drawn_command *c) {
    return throng_sim_set_state(sim, c->ids, c->id_count, c->choice % 2 ? "s0" : "s1", &why);
}

static throng_status give_set_variable(throng_sim *sim, const drawn_command *c) {
    const double values[] = {c->amount, -c->amount, c->points[0].x};
    return throng_sim_set_variable(sim, c->choice % 2 ? "a" : "c", c->ids, c->id_count, values,
                                   &why);
}

static throng_status give_set_global(throng_sim *sim, const drawn_command *c) {
    return throng_sim_set_global(sim, "u", c->amount, &why);
}

static const char *const LAYERS[] = {"heat", "fog", "scent", "moss"};

static throng_status give_write_layer(throng_sim *sim, const drawn_command *c) {
    const double values[36] = {c->amount, 0.001, -4, 1e9, c->points[1].x};
    return throng_sim_write_layer(sim, LAYERS[c->choice % TG_COUNT_OF(LAYERS)], c->cells, values,
                                  &why);
}

static throng_status give_set_layer(throng_sim *sim, const drawn_command *c) {
    static const uint8_t values[36] = {255, 0, 120, 200, 7, 101, 100, 255, 255, 33};
    return throng_sim_set_layer(sim, LAYERS[c->choice % TG_COUNT_OF(LAYERS)], c->cells, values,
                                &why);
}

static throng_status give_set_signal(throng_sim *sim, const drawn_command *c) {
    return throng_sim_set_signal(sim, c->group % 2 ? "alarm" : "other", c->choice % 2, &why);
}

/* Gives a kind the states of another, without the last if nothing leads there. */
static throng_status give_replace_states(throng_sim *sim, const drawn_command *c) {
    const throng_sim_def *def = throng_sim_get_def(sim);
    throng_kind_def kind = def->kinds[c->choice % def->kind_count];
    kind.name = def->groups[c->group].kind;
    kind.state_count -= c->id_count % 3 == 0;
    return throng_sim_replace_states(sim, &kind, 1, &why);
}

#define CALL(name, most_ids)                                                                       \
    { #name, give_##name, most_ids }

/* One that is listed twice is drawn twice as often. */
static const struct {
    const char *name;
    throng_status (*give)(throng_sim *sim, const drawn_command *c);
    uint32_t most_ids;
} CALLS[] = {CALL(spawn, MOST_IDS),
             CALL(scatter, MOST_IDS),
             CALL(remove, 5),
             CALL(order, MOST_IDS),
             CALL(order, MOST_IDS),
             CALL(order_chase, MOST_IDS),
             CALL(give_order, MOST_IDS),
             CALL(give_order, MOST_IDS),
             CALL(formation_slots, MOST_IDS),
             CALL(set_cost, 1),
             CALL(place, 1),
             CALL(drive, 1),
             CALL(damage, 1),
             CALL(set_blocked, 1),
             CALL(set_blocked, 1),
             CALL(set_layer, 1),
             CALL(set_signal, 1),
             CALL(blast, 1),
             CALL(push, MOST_LISTED),
             CALL(set_state, 4),
             CALL(set_variable, 3),
             CALL(set_global, 1),
             CALL(write_layer, 1),
             CALL(replace_states, MOST_IDS)};

/* Most are drawn again until they are present, and a few are left stale. */
static uint32_t draw_id(tg_random *random, const tg_roster *roster) {
    uint32_t id;
    uint32_t slot;
    int draws = below(random, 60) ? 20 : 1;
    do {
        id = below(random, roster->next_id + 1);
    } while (--draws && tg_roster_find_present(roster, id, &slot, NULL));
    return id;
}

static drawn_command draw_command(tg_random *random, const throng_sim *sim) {
    const throng_vec size = throng_world_size(throng_sim_world(sim));
    const throng_sim_def *def = throng_sim_get_def(sim);
    drawn_command c = {.type = below(random, TG_COUNT_OF(CALLS))};
    c.call = CALLS[c.type].name;
    c.group = below(random, def->group_count);
    c.choice = below(random, 1 << 16);
    c.id_count = 1 + below(random, CALLS[c.type].most_ids);
    for (uint32_t i = 0; i < MOST_IDS; i++) {
        c.ids[i] = draw_id(random, &sim->mirror.roster);
    }
    for (uint32_t i = 0; i < MOST_LISTED; i++) {
        c.points[i].x = between(random, 0, size.x);
        c.points[i].y = between(random, 0, size.y);
        c.points[i].z = between(random, 0, size.z);
        c.zones[i] = def->world->zones[below(random, def->world->zone_count)].name;
    }
    c.cells =
        (throng_rect){floor(c.points[0].x), floor(c.points[0].y), floor(c.points[0].z), .d = 3};
    c.cells.w = 1 + below(random, 6);
    c.cells.h = 1 + below(random, 6);
    c.amount = between(random, -1, 3);
    c.amount *= below(random, 8) ? 1 : 1e7;
    return c;
}

drawn_command give_random_command(tg_random *random, throng_sim *const *sims, size_t count) {
    drawn_command c = draw_command(random, sims[0]);
    const throng_status status = CALLS[c.type].give(sims[0], &c);
    if (status != THRONG_ERROR_INPUT && status != THRONG_ERROR_STALE &&
        status != THRONG_ERROR_FULL) {
        OK(status);
    }
    for (size_t i = 1; i < count; i++) {
        assert_int_equal(CALLS[c.type].give(sims[i], &c), status);
    }
    c.accepted = status == THRONG_OK;
    return c;
}
