/* Casting rays in a frame. Its bodies are put in a tree once, for the first ray. */
#include "sim/readback/frame.h"

/* So that no product overflows, and a ray keeps its digits within the world. */
#define FARTHEST 1e9

typedef struct cast_filter {
    const throng_frame *frame;
    bool wrecks;
    bool groups[TG_MAX_GROUPS];
} cast_filter;

static bool stops_ray(uint32_t index, bool inside, const void *context) {
    const cast_filter *wanted = context;
    const throng_npc *npc = &wanted->frame->npcs.items[index];
    const State *state = tg_state_of(wanted->frame->frames->model, npc->group, npc->state);
    return !inside && !npc->on_link && wanted->groups[npc->group] &&
           (wanted->wrecks || has_body(*state));
}

static throng_status index_bodies(throng_frame *frame, throng_error *error) {
    const tg_model *model = frame->frames->model;
    tg_ray_tree *tree = &frame->bodies;
    const throng_npc *npcs;
    size_t count;
    TG_TRY(throng_frame_npcs(frame, &npcs, &count, error));
    if (!TG_RESERVE(tree->targets, count)) {
        return TG_FAIL_MEMORY(error, "casting rays");
    }
    for (uint32_t i = 0; i < count; i++) {
        const tg_circle body = {tg_model_point(model, npcs[i].position),
                                tg_archetype_of(model, npcs[i].group)->words.radius};
        tree->targets.items[i] = tg_ray_ball(body, i);
    }
    tree->targets.count = count;
    frame->indexed = tg_ray_tree_build(tree);
    return frame->indexed ? THRONG_OK : TG_FAIL_MEMORY(error, "casting rays");
}

static throng_status index_shapes(tg_frames *frames, throng_error *error) {
    const throng_world *world = frames->model->world;
    const uint64_t revision = 1 + (world->depth ? world->revision : 0);
    if (frames->shapes_revision != revision && !tg_ray_tree_of_shapes(&frames->shapes, world)) {
        return TG_FAIL_MEMORY(error, "casting rays");
    }
    frames->shapes_revision = revision;
    return THRONG_OK;
}

static throng_status read_def(const throng_cast_def *def, cast_filter *wanted,
                              throng_error *error) {
    const uint32_t groups = wanted->frame->frames->model->def->group_count;
    if (def->size != sizeof *def) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "the cast has a size of %u; start it from throng_default_cast()", def->size);
    }
    if (def->group_count && !def->groups) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "the list of groups is NULL");
    }
    wanted->wrecks = def->wrecks;
    memset(wanted->groups, !def->groups, sizeof wanted->groups);
    for (uint32_t i = 0; i < def->group_count; i++) {
        if (def->groups[i] >= groups) {
            return TG_FAIL(error, THRONG_ERROR_INPUT, "there is no group %u; the definition has %u",
                           def->groups[i], groups);
        }
        wanted->groups[def->groups[i]] = true;
    }
    return THRONG_OK;
}

static bool is_near(throng_vec point, bool deep) {
    return fabs(point.x) <= FARTHEST && fabs(point.y) <= FARTHEST &&
           (!deep || fabs(point.z) <= FARTHEST);
}

static throng_ray_hit cast(const throng_cast_def *def, const cast_filter *wanted,
                           throng_ray given) {
    const throng_frame *frame = wanted->frame;
    const tg_model *model = frame->frames->model;
    const throng_vec from = {given.from.x, given.from.y, model->dims == 3 ? given.from.z : 0};
    const throng_vec to = {given.to.x, given.to.y, model->dims == 3 ? given.to.z : 0};
    const throng_vec way = {to.x - from.x, to.y - from.y, to.z - from.z};
    const tg_ray ray = {{from.x, from.y, from.z}, {way.x, way.y, way.z}};
    tg_ray_hit body = TG_NO_HIT;
    if (def->bodies) {
        tg_ray_tree_cast(&frame->bodies, &ray, stops_ray, wanted, &body);
    }
    tg_ray_hit wall = {.t = body.t};
    if (def->walls) {
        tg_world_cast(model->world, &frame->frames->shapes, &ray, &wall);
    }
    const tg_ray_hit *first = wall.found ? &wall : &body;
    const double t = first->t;
    throng_ray_hit hit = {.distance = t * sqrt(way.x * way.x + way.y * way.y + way.z * way.z),
                          .point = to,
                          .normal = {first->normal[0], first->normal[1], first->normal[2]}};
    if (first->found) {
        hit.type = wall.found ? THRONG_RAY_WALL : THRONG_RAY_NPC;
        hit.id = wall.found ? 0 : frame->npcs.items[body.name].id;
        hit.point = (throng_vec){from.x + t * way.x, from.y + t * way.y, from.z + t * way.z};
    }
    return hit;
}

throng_status throng_frame_cast(throng_frame *frame, const throng_cast_def *def,
                                const throng_ray *rays, size_t count, throng_ray_hit *hits,
                                throng_error *error) {
    TG_REQUIRE(frame);
    if (count) {
        TG_REQUIRE(rays);
        TG_REQUIRE(hits);
    }
    const throng_cast_def usual = throng_default_cast();
    const bool deep = frame->frames->model->dims == 3;
    cast_filter wanted = {.frame = frame};
    def = def ? def : &usual;
    TG_TRY(read_def(def, &wanted, error));
    for (size_t i = 0; i < count; i++) {
        if (!is_near(rays[i].from, deep) || !is_near(rays[i].to, deep)) {
            return TG_FAIL(error, THRONG_ERROR_INPUT,
                           "the ends of ray %zu must be numbers, within %.0f cells of 0", i,
                           FARTHEST);
        }
    }
    if (def->bodies && !frame->indexed) {
        TG_TRY(index_bodies(frame, error));
    }
    TG_TRY(index_shapes(frame->frames, error));
    for (size_t i = 0; i < count; i++) {
        hits[i] = cast(def, &wanted, rays[i]);
    }
    return THRONG_OK;
}
