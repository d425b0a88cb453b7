/* The stage solver: f(s) = min over x of c(s, x) + f(x), from the last stage back to the first. */
#include <float.h>

#include "base/error.h"
#include "base/fixed.h"
#include "base/memory.h"

#define TIE 1e-9

typedef struct state {
    uint32_t name;
    size_t first_edge, end_edge; /* the edges that leave it */
    size_t next_edge;            /* while it is on the trail */
    double to_goal;
    enum {
        UNSOLVED,
        ON_TRAIL,
        SOLVED
    } progress;
} state;

typedef struct solver {
    throng_stage_edge *edges; /* sorted; `to` is an index into states, or state_count for none */
    size_t edge_count;
    state *states; /* those with an edge that leaves them, and the goal; by name */
    size_t state_count;
    uint32_t *trail; /* the states of a depth-first walk, by index */
    uint32_t *route; /* the same, by name */
    uint32_t goal;
} solver;

static int compare_edges(const void *first, const void *second) {
    const throng_stage_edge *a = first;
    const throng_stage_edge *b = second;
    if (a->from != b->from) {
        return a->from < b->from ? -1 : 1;
    }
    if (a->to != b->to) {
        return a->to < b->to ? -1 : 1;
    }
    return (a->cost > b->cost) - (a->cost < b->cost);
}

static int compare_states(const void *first, const void *second) {
    const uint32_t a = ((const state *)first)->name;
    const uint32_t b = ((const state *)second)->name;
    return (a > b) - (a < b);
}

/* A name that no edge leaves gives the dead end, which stands after the last state. */
static uint32_t find_state(const solver *s, uint32_t name) {
    const state key = {.name = name};
    const state *found = bsearch(&key, s->states, s->state_count, sizeof key, compare_states);
    return (uint32_t)(found ? (size_t)(found - s->states) : s->state_count);
}

/* Keeps the cheapest of parallel edges, so that no route is given twice. */
static void sort_edges(solver *s, size_t count) {
    qsort(s->edges, count, sizeof *s->edges, compare_edges);
    for (size_t i = 0; i < count; i++) {
        if (!i || s->edges[i].from != s->edges[i - 1].from ||
            s->edges[i].to != s->edges[i - 1].to) {
            s->edges[s->edge_count++] = s->edges[i];
        }
    }
}

static void list_states(solver *s) {
    for (size_t i = 0; i < s->edge_count; i++) {
        if (!i || s->edges[i].from != s->edges[i - 1].from) {
            s->states[s->state_count++] = (state){.name = s->edges[i].from, .first_edge = i};
        }
        s->states[s->state_count - 1].end_edge = i + 1;
    }
    if (find_state(s, s->goal) == s->state_count) {
        s->states[s->state_count++] = (state){.name = s->goal};
        qsort(s->states, s->state_count, sizeof *s->states, compare_states);
    }
    s->states[s->state_count] = (state){.to_goal = INFINITY, .progress = SOLVED};
    for (size_t i = 0; i < s->edge_count; i++) {
        s->edges[i].to = find_state(s, s->edges[i].to);
    }
}

static void enter(solver *s, size_t *depth, uint32_t index) {
    s->states[index].next_edge = s->states[index].first_edge;
    s->states[index].progress = ON_TRAIL;
    s->route[*depth] = s->states[index].name;
    s->trail[(*depth)++] = index;
}

static double cost_through(const solver *s, size_t edge) {
    return s->edges[edge].cost + s->states[s->edges[edge].to].to_goal;
}

static void solve_state(const solver *s, state *at) {
    at->to_goal = at->name == s->goal ? 0 : INFINITY;
    for (size_t edge = at->first_edge; edge < at->end_edge; edge++) {
        at->to_goal = cost_through(s, edge) < at->to_goal ? cost_through(s, edge) : at->to_goal;
    }
    at->progress = SOLVED;
}

/* Solves each state after all those that it leads to. */
static throng_status solve_from(solver *s, uint32_t first, throng_error *error) {
    size_t depth = 0;
    enter(s, &depth, first);
    while (depth) {
        state *at = &s->states[s->trail[depth - 1]];
        if (at->next_edge == at->end_edge) {
            solve_state(s, at);
            depth--;
            continue;
        }
        const uint32_t next = s->edges[at->next_edge++].to;
        if (s->states[next].progress == ON_TRAIL) {
            return TG_FAIL(error, THRONG_ERROR_INPUT,
                           "the edge from state %u to state %u closes a cycle; every edge must "
                           "lead to a later stage",
                           (unsigned)at->name, (unsigned)s->states[next].name);
        }
        if (s->states[next].progress == UNSOLVED) {
            enter(s, &depth, next);
        }
    }
    return THRONG_OK;
}

static void list_routes(solver *s, uint32_t first, throng_stage_route_fn on_route, void *user) {
    size_t depth = 0;
    enter(s, &depth, first);
    while (depth) {
        state *at = &s->states[s->trail[depth - 1]];
        if (at->name == s->goal && !on_route(user, s->route, depth)) {
            return;
        }
        if (at->name == s->goal || at->next_edge == at->end_edge) {
            depth--;
        } else if (cost_through(s, at->next_edge++) - at->to_goal <= at->to_goal * TIE) {
            enter(s, &depth, s->edges[at->next_edge - 1].to);
        }
    }
}

static throng_status check_edges(const throng_stage_edge *edges, size_t count,
                                 throng_error *error) {
    if (count > INT32_MAX) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "give an array of at most %d edges", INT32_MAX);
    }
    for (size_t i = 0; i < count; i++) {
        if (!(edges[i].cost >= 0 && edges[i].cost <= DBL_MAX)) {
            return TG_FAIL(error, THRONG_ERROR_INPUT,
                           "the cost from state %u to state %u must be a finite number, 0 or more",
                           (unsigned)edges[i].from, (unsigned)edges[i].to);
        }
    }
    return THRONG_OK;
}

static throng_status solve(solver *s, const throng_stage_edge *edges, size_t count,
                           throng_error *error) {
    s->edges = tg_allocate(count, sizeof *s->edges);
    s->states = tg_allocate(count + 2, sizeof *s->states);
    s->trail = tg_allocate(count + 2, sizeof *s->trail);
    s->route = tg_allocate(count + 2, sizeof *s->route);
    if (!s->edges || !s->states || !s->trail || !s->route) {
        return TG_FAIL_MEMORY(error, "the stages");
    }
    for (size_t i = 0; i < count; i++) {
        s->edges[i] = edges[i];
    }
    sort_edges(s, count);
    list_states(s);
    for (uint32_t i = 0; i < s->state_count; i++) {
        if (s->states[i].progress == UNSOLVED) {
            TG_TRY(solve_from(s, i, error));
        }
    }
    return THRONG_OK;
}

throng_status throng_solve_stages(const throng_stage_edge *edges, size_t edge_count, uint32_t start,
                                  uint32_t goal, throng_stage_route_fn on_route, void *user,
                                  double *cost, throng_error *error) {
    if (edge_count) {
        TG_REQUIRE(edges);
    }
    TG_TRY(check_edges(edges, edge_count, error));
    solver s = {.goal = goal};
    const throng_status status = solve(&s, edges, edge_count, error);
    if (status == THRONG_OK) {
        const uint32_t first = find_state(&s, start);
        if (cost) {
            *cost = s.states[first].to_goal;
        }
        if (on_route && s.states[first].to_goal <= DBL_MAX) {
            list_routes(&s, first, on_route, user);
        }
    }
    tg_free(s.edges);
    tg_free(s.states);
    tg_free(s.trail);
    tg_free(s.route);
    return status;
}
