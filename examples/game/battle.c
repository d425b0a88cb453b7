/* Runs the simulation, and keeps the score. */
#include "game.h"

const uint32_t SQUAD_SIZES[ARMS] = {[PIKEMEN] = 6, [ARCHERS] = 5, [RIDERS] = 3, [WORKERS] = 4};

static void read_frame(game *g) {
    const throng_npc *npcs = NULL;
    size_t count = 0;
    check(throng_sim_frame(g->sim, THRONG_DELAYED, &g->frame, &error));
    check(throng_frame_npcs(g->frame, &npcs, &count, &error));
    memset(g->now.alive, 0, sizeof g->now.alive);
    for (size_t i = 0; i < count; i++) {
        g->now.alive[npcs[i].group] += npcs[i].health > 0;
    }
}

void open_battle(game *g, const char *const *overrides, size_t override_count) {
    throng_scenario *scenario = NULL;
    check(throng_scenario_load(SCENARIO, overrides, override_count, &scenario, &error));
    throng_options options = throng_default_options();
    options.backend = THRONG_BACKEND_GL;
    options.gl_loader = glfwGetProcAddress;
    options.delayed_reads = true;
    check(throng_sim_create(throng_scenario_def(scenario), &options, &g->sim, &error));
    throng_scenario_destroy(scenario);

    const throng_vec size = throng_world_size(throng_sim_world(g->sim));
    require(size.x == WIDTH && size.y == HEIGHT &&
                throng_sim_get_def(g->sim)->group_count == GROUPS,
            "the scenario's size and groups must be those of game.h");
    while (throng_sim_tick(g->sim) < MUSTER_TICKS) {
        step_battle(g);
    }
    check(throng_sim_checkpoint(g->sim, &g->opening, &error));
    read_frame(g);
}

/* Going back to a checkpoint compiles no shaders, so it is at once. */
void restart_battle(game *g) {
    check(throng_sim_restore(g->sim, g->opening, &error));
    memset(&g->now, 0, sizeof g->now);
    g->paused = true;
    read_frame(g);
}

void step_battle(game *g) {
    const throng_report *reports = NULL;
    size_t count = 0;
    check(throng_sim_step(g->sim, &error));
    check(throng_sim_reports(g->sim, THRONG_DELAYED, &reports, &count, &error));
    const throng_vec *places = throng_sim_report_positions(g->sim);
    for (size_t i = 0; i < count; i++) {
        if (reports[i].type == THRONG_REPORT_DIED && reports[i].group == WALLS) {
            lose_wall(g, reports[i].id, places[i]);
        } else if (reports[i].type == THRONG_REPORT_DIED) {
            deselect(g, reports[i].id);
        }
    }
    read_frame(g);
}

void hire(game *g, group arm) {
    if (gold(g) >= SQUAD_PRICE) {
        check(throng_sim_spawn(g->sim, arm, SQUAD_SIZES[arm], NULL, NULL, &error));
        g->now.spent += SQUAD_PRICE;
    }
}

const throng_kind_def *kind_of(const game *g, group which) {
    const throng_sim_def *def = throng_sim_get_def(g->sim);
    const throng_kind_def *kind = def->kinds;
    while (strcmp(kind->name, def->groups[which].kind) != 0) {
        kind++;
    }
    return kind;
}

double gold(const game *g) {
    double mined = 0;
    check(throng_frame_global(g->frame, "mined", &mined, &error));
    return mined - g->now.spent;
}

double keep_health(const game *g) {
    const throng_npc *npcs = NULL;
    size_t count = 0;
    check(throng_frame_npcs(g->frame, &npcs, &count, &error));
    for (size_t i = 0; i < count; i++) {
        if (npcs[i].group == KEEP) {
            return npcs[i].health / kind_of(g, KEEP)->health;
        }
    }
    return 0;
}

uint32_t enemies_alive(const game *g) {
    return g->now.alive[NORTH] + g->now.alive[SOUTH] + g->now.alive[OGRES];
}

/* A wave has come once the frame is sure to show it. The events are in order of time. */
waves count_waves(const game *g) {
    const throng_sim_def *def = throng_sim_get_def(g->sim);
    const double time = ((double)throng_frame_tick(g->frame) - FRAME_DELAY) / def->tick_rate;
    waves counted = {.next_in = INFINITY};
    double last = -1;
    for (const throng_event_def *e = def->events; e < def->events + def->event_count; e++) {
        if (e->type != THRONG_EVENT_SPAWN) {
            continue;
        }
        counted.total += e->at != last;
        counted.come += e->at != last && e->at < time;
        last = e->at;
        if (e->at >= time && counted.total == counted.come + 1) {
            counted.next_in = e->at - time;
            for (int i = FIRST_ENEMY; i < GROUPS; i++) {
                counted.next[i] += strcmp(e->name, def->groups[i].name) == 0 ? e->count : 0;
            }
        }
    }
    return counted;
}

outcome outcome_of(const game *g) {
    if (!g->now.alive[KEEP]) {
        return LOST;
    }
    return isinf(count_waves(g).next_in) && !enemies_alive(g) ? WON : PLAYING;
}
