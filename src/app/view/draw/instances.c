#include "app/view/draw/instances.h"

#include <float.h>

#include "app/output/look.h"
#include "base/assert.h"
#include "base/error.h"
#include "throng_internal.h"

static const double AIMING_SECONDS = 3; /* as in npc_sprite.glsl */

static void put(float *floats, throng_vec vec) {
    floats[0] = (float)vec.x;
    floats[1] = (float)vec.y;
    floats[2] = (float)vec.z;
}

static void add_shot(throng_instance *instance, throng_frame *frame, tg_shot shot,
                     uint32_t tick_rate) {
    const double seconds = (double)(throng_frame_tick(frame) - shot.tick) / tick_rate;
    throng_npc target;
    if (shot.tick > 0 && seconds < AIMING_SECONDS &&
        throng_frame_npc(frame, shot.target, &target, NULL) == THRONG_OK) {
        put(instance->aim, target.position);
        instance->since_shot = (float)seconds;
    }
}

throng_status tg_instances_fill(tg_instances *instances, throng_sim *sim, const tg_shots *shots,
                                throng_error *error) {
    const throng_sim_def *def = throng_sim_get_def(sim);
    float radii[TG_MAX_GROUPS] = {0};
    TG_ASSERT(def->group_count <= TG_MAX_GROUPS);
    for (uint32_t group = 0; group < def->group_count; group++) {
        radii[group] = (float)tg_kind_of_group(def, group)->radius;
    }
    throng_frame *frame = NULL;
    const throng_npc *npcs = NULL;
    size_t count = 0;
    TG_TRY(throng_sim_frame(sim, THRONG_NOW, &frame, error));
    TG_TRY(throng_frame_npcs(frame, &npcs, &count, error));
    if (!TG_RESERVE(*instances, count)) {
        return TG_FAIL_MEMORY(error, "drawing the NPCs");
    }
    instances->count = count;
    for (size_t i = 0; i < count; i++) {
        const throng_npc *npc = &npcs[i];
        throng_instance *instance = &instances->items[i];
        *instance = (throng_instance){.radius = radii[npc->group],
                                      .heading = (float)npc->heading,
                                      .id = npc->id,
                                      .group = npc->group,
                                      .state = npc->state,
                                      .health = (float)npc->health,
                                      .since_shot = FLT_MAX};
        put(instance->position, npc->position);
        put(instance->velocity, npc->velocity);
        if (npc->id < shots->count) {
            add_shot(instance, frame, shots->items[npc->id], def->tick_rate);
        }
    }
    return THRONG_OK;
}

throng_status tg_instances_show(tg_instances *instances, throng_sim *sim, const char *variable,
                                throng_error *error) {
    throng_frame *frame = NULL;
    TG_TRY(throng_sim_frame(sim, THRONG_NOW, &frame, error));
    double *values = tg_allocate(instances->count, sizeof *values);
    const throng_status status =
        values ? throng_frame_variable(frame, variable, NULL, instances->count, values, error)
               : TG_FAIL_MEMORY(error, "drawing the NPCs");
    for (size_t i = 0; i < instances->count && status == THRONG_OK; i++) {
        instances->items[i].health = (float)values[i];
    }
    tg_free(values);
    return status;
}
