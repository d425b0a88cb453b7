/* A frame outlasts commands, and its rays agree with brute force. */
#include "sim/dice.h"
#include "sim/sim.h"
#include "support/gl.h"

enum {
    RAYS = 150
};

static uint32_t hits_of_type[3];

static throng_vec point_in(tg_random *random, throng_vec size) {
    return (throng_vec){between(random, -1, size.x + 1), between(random, -1, size.y + 1),
                        size.z > 0 ? between(random, -1, size.z + 1) : 0};
}

static throng_vec along(throng_ray ray, double distance) {
    const double t = distance / distance_between(ray.from, ray.to);
    return (throng_vec){ray.from.x + t * (ray.to.x - ray.from.x),
                        ray.from.y + t * (ray.to.y - ray.from.y),
                        ray.from.z + t * (ray.to.z - ray.from.z)};
}

static bool is_in_box(tg_box box, throng_vec at) {
    const throng_vec low = tg_vec_of(box.low);
    const throng_vec high = tg_vec_of(box.high);
    return at.x >= low.x && at.x <= high.x && at.y >= low.y && at.y <= high.y && at.z >= low.z &&
           at.z <= high.z;
}

static bool is_in_wall(const throng_sim *sim, throng_vec at) {
    const throng_world *world = sim->model.world;
    bool found = !is_in_box(tg_model_bounds(&sim->model), at) ||
                 throng_world_is_blocked(world, (int32_t)floor(at.x), (int32_t)floor(at.y));
    for (size_t i = 0; i < world->boxes.count; i++) {
        found |= is_in_box(world->boxes.items[i], at);
    }
    for (size_t i = 0; i < world->circles.count; i++) {
        const tg_circle circle = world->circles.items[i];
        found |= distance_between(at, tg_vec_of(circle.centre)) < tg_from_fixed(circle.radius);
    }
    return found;
}

static double radius_in(const throng_sim *sim, const throng_npc *npc) {
    return tg_from_fixed(tg_archetype_of(&sim->model, npc->group)->words.radius);
}

static bool is_in_the_way(const throng_sim *sim, const throng_cast_def *def, throng_ray ray,
                          const throng_npc *npc) {
    const throng_action action =
        tg_archetype_of(&sim->model, npc->group)->kind->states[npc->state].action;
    return def->bodies && !npc->on_link && (!def->groups || def->groups[0] == npc->group) &&
           (def->wrecks || (action != THRONG_DO_DIE && action != THRONG_DO_LEAVE)) &&
           distance_between(ray.from, npc->position) >= radius_in(sim, npc);
}

/* From the nearest point of the ray, as far as it went. */
static double gap_to(throng_ray ray, double length, throng_vec point) {
    const double whole = distance_between(ray.from, ray.to);
    const double near = distance_between(ray.from, point);
    const double far = distance_between(ray.to, point);
    const double foot = (near * near - far * far + whole * whole) / (2 * whole);
    return distance_between(along(ray, fmin(fmax(foot, 0), length)), point);
}

/* Nothing may lie before the hit, and what it names must be at its point, under its normal. */
static const char *check_hit(throng_sim *sim, const throng_cast_def *def, throng_ray ray,
                             throng_ray_hit hit) {
    const double hair = 1e-6;
    const throng_npc *npcs;
    size_t count;
    OK(throng_sim_read_npcs(sim, &npcs, &count, &why));
    for (size_t i = 0; i < count; i++) {
        if (is_in_the_way(sim, def, ray, &npcs[i]) &&
            gap_to(ray, hit.distance, npcs[i].position) < radius_in(sim, &npcs[i]) - hair) {
            return "it passed through a body";
        }
    }
    const double pace = fmax(1 / 16.0, hit.distance / 256);
    for (int i = 1; def->walls && i * pace < hit.distance - hair; i++) {
        if (is_in_wall(sim, along(ray, i * pace))) {
            return "it passed through a wall";
        }
    }
    const throng_vec at = hit.point;
    const throng_vec normal = hit.normal;
    const throng_vec under = {at.x - hair * normal.x, at.y - hair * normal.y,
                              at.z - hair * normal.z};
    const throng_vec over = {at.x + hair * normal.x, at.y + hair * normal.y,
                             at.z + hair * normal.z};
    bool right = distance_between(at, hit.type ? along(ray, hit.distance) : ray.to) < hair;
    if (hit.type == THRONG_RAY_WALL) {
        /* One that starts on the very face of a wall, and goes in, has no normal. */
        right &= def->walls &&
                 (hit.distance == 0 ? is_in_wall(sim, under) || is_in_wall(sim, along(ray, hair))
                                    : is_in_wall(sim, under) && !is_in_wall(sim, over));
    } else if (hit.type == THRONG_RAY_NPC) {
        const throng_npc npc = npc_of(sim, hit.id);
        right &= is_in_the_way(sim, def, ray, &npc) &&
                 fabs(distance_between(under, npc.position) + hair - radius_in(sim, &npc)) < 1e-9;
    }
    hits_of_type[hit.type]++;
    return right ? NULL : "nothing is where it stopped";
}

static const char *cast_some(throng_sim *sim, tg_random *random) {
    const throng_vec size = throng_world_size(throng_sim_world(sim));
    const uint32_t group = below(random, 4);
    throng_cast_def def = throng_default_cast();
    def.walls = below(random, 4);
    def.bodies = below(random, 8);
    def.wrecks = below(random, 2);
    def.group_count = below(random, 4) == 0;
    def.groups = def.group_count ? &group : NULL;
    throng_frame *frame;
    const throng_npc *npcs;
    size_t count;
    throng_ray rays[RAYS];
    throng_ray_hit hits[RAYS];
    OK(throng_sim_frame(sim, THRONG_NOW, &frame, &why));
    OK(throng_frame_npcs(frame, &npcs, &count, &why));
    for (uint32_t i = 0; i < RAYS; i++) {
        rays[i] = (throng_ray){point_in(random, size), point_in(random, size)};
        rays[i].from =
            count && i % 3 ? npcs[below(random, (uint32_t)count)].position : rays[i].from;
        rays[i].to.y = i % 7 ? rays[i].to.y : rays[i].from.y;
    }
    OK(throng_frame_cast(frame, &def, rays, RAYS, hits, &why));
    for (uint32_t i = 0; i < RAYS; i++) {
        const char *fault = check_hit(sim, &def, rays[i], hits[i]);
        if (fault) {
            return fault_of("at tick %u, ray %u: %s", throng_sim_tick(sim), i, fault);
        }
    }
    return NULL;
}

static const char *check_rays(uint32_t seed, const char *yaml) {
    throng_sim *sim = start_lean(yaml, cpu_options(1));
    tg_random random = {seed};
    const char *fault = NULL;
    for (int round = 0; round < 5 && !fault; round++) {
        for (int i = 0; i < 4; i++) {
            step(sim, 2);
            give_random_command(&random, &sim, 1);
        }
        fault = cast_some(sim, &random);
    }
    throng_sim_destroy(sim);
    return fault;
}

TEST(rays_agree_with_brute_force) {
    check_random_scenarios(CPU_SEEDS / 2, check_rays);
    for (size_t type = 0; type < TG_COUNT_OF(hits_of_type); type++) {
        assert_in_range(hits_of_type[type], 100, UINT32_MAX);
    }
}

static throng_ray_hit cast_one(throng_sim *sim, double x0, double y0, double x1, double y1) {
    throng_frame *frame;
    throng_ray_hit hit;
    OK(throng_sim_frame(sim, THRONG_NOW, &frame, &why));
    OK(throng_frame_cast(frame, NULL, &(throng_ray){{x0, y0, 7}, {x1, y1, NAN}}, 1, &hit, &why));
    return hit;
}

TEST(rays_at_their_edges) {
    throng_sim *sim = start_lean("world: {size: [20, 9], walls: [[3, 2, 1, 1], [2, 3, 1, 1]]}\n"
                                 "kinds: {k: {radius: 0.5}}\n"
                                 "groups: {g: {kind: k, count: 500, spawn: [10, 5]}}\n",
                                 cpu_options(1));
    assert_true(cast_one(sim, 1, 1, 5, 5).point.x == 3);
    assert_true(cast_one(sim, 5, 5, 1, 1).point.x == 3);
    assert_int_equal(cast_one(sim, 3, 2.5, 1, 2.5).type, THRONG_RAY_CLEAR);
    assert_int_equal(cast_one(sim, 1, 1, 1, 1).type, THRONG_RAY_CLEAR);
    assert_int_equal(cast_one(sim, 3.5, 2.5, 3.5, 2.5).type, THRONG_RAY_WALL);
    assert_float_equal(cast_one(sim, 1, 1, -1e9, 1).distance, 1, 1e-6);
    assert_true(cast_one(sim, -1e9, 1, 1, 1).distance == 0);
    for (uint32_t id = 0; id < 500; id++) {
        OK(throng_sim_place(sim, id, (throng_vec){10, 5, 0}, &why));
    }
    const throng_ray_hit hit = cast_one(sim, 18, 5, 2, 5);
    assert_true(hit.type == THRONG_RAY_NPC && hit.id == 0 && hit.distance == 7.5 &&
                hit.normal.x == 1);

    throng_frame *frame;
    throng_ray_hit unused;
    throng_cast_def def = throng_default_cast();
    const throng_ray ray = {.to = {NAN, 0, 0}};
    OK(throng_sim_frame(sim, THRONG_NOW, &frame, &why));
    REFUSED(throng_frame_cast(frame, &def, &ray, 1, &unused, &why), THRONG_ERROR_INPUT, "ray 0");
    def.groups = (const uint32_t[]){1};
    def.group_count = 1;
    REFUSED(throng_frame_cast(frame, &def, NULL, 0, NULL, &why), THRONG_ERROR_INPUT, "no group 1");
    throng_sim_destroy(sim);
}

/* States are left out, since replacing them renumbers those of a frame. */
static uint64_t digest_of(throng_frame *frame) {
    throng_cast_def def = throng_default_cast();
    def.walls = false;
    def.wrecks = true;
    const throng_npc *npcs;
    size_t count;
    uint64_t digest = throng_frame_hash(frame);
    OK(throng_frame_npcs(frame, &npcs, &count, &why));
    for (size_t i = 0; i < count; i += 3) {
        throng_npc npc;
        throng_ray_hit hit;
        OK(throng_frame_npc(frame, npcs[i].id, &npc, &why));
        assert_true(are_alike(npc, npcs[i]));
        OK(throng_frame_cast(frame, &def, &(throng_ray){.to = npc.position}, 1, &hit, &why));
        digest = tg_mix64(digest + npc.id + hit.id + (uint64_t)(hit.distance * 1e9 + npc.health));
    }
    return digest;
}

static const char *check_frames(uint32_t seed, const char *yaml, throng_options options) {
    throng_sim *sims[] = {start_lean(yaml, cpu_options(1)), start_with(yaml, options)};
    tg_random random = {seed};
    const char *fault = NULL;
    for (int tick = 0; tick < 20 && !fault; tick++) {
        throng_frame *frames[2];
        for (int i = 0; i < 2; i++) {
            step(sims[i], 1);
            OK(throng_sim_frame(sims[i], THRONG_NOW, &frames[i], &why));
        }
        const uint64_t wanted = digest_of(frames[0]);
        for (uint32_t commands = 1 + below(&random, 3); commands; commands--) {
            give_random_command(&random, sims, 2);
            if (below(&random, 3) == 0) {
                assert_int_equal(hash_of(sims[0]), hash_of(sims[1]));
                assert_int_equal(npc_count(sims[0]), npc_count(sims[1]));
            }
        }
        if (digest_of(frames[0]) != wanted || digest_of(frames[1]) != wanted) {
            fault = fault_of("commands changed the frame of tick %d", tick + 1);
        }
    }
    throng_sim_destroy(sims[0]);
    throng_sim_destroy(sims[1]);
    return fault;
}

static const char *check_frames_on_cpu(uint32_t seed, const char *yaml) {
    return check_frames(seed, yaml, cpu_options(1));
}

static const char *check_frames_on_gl(uint32_t seed, const char *yaml) {
    return check_frames(seed, yaml, test_gl_options());
}

TEST(a_frame_outlasts_commands) {
    check_random_scenarios(GL_SEEDS, check_frames_on_cpu);
    check_random_scenarios(1, check_frames_on_gl);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(rays_agree_with_brute_force),
                                       cmocka_unit_test(rays_at_their_edges),
                                       cmocka_unit_test(a_frame_outlasts_commands)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
