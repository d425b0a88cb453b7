/* The MultiMesh of each group. Each gets one call of the engine in a frame, with all its NPCs. */
#include <stdlib.h>

#include "node.h"
#include "poses.h"

/* How far a mesh may reach outside the world before it could be culled, in cells. */
#define MESH_MARGIN 64.0

typedef struct group_mesh {
    gd_value multimesh; /* null for a group that is not drawn */
    gd_value buffer;
    size_t capacity;
} group_mesh;

struct crowd_meshes {
    group_mesh groups[MOST_GROUPS];
    pose_list list;
    gd_pool names; /* of the variables in the custom data */
    bool is_outdated;
};

static bool is_drawn(const group_mesh *mesh) {
    return gd_type_of(&mesh->multimesh) != GD(NIL);
}

static void set_int(gd_pool *pool, const gd_value *object, const char *setter, size_t number) {
    GD_CALL(pool, object, setter, gd_int(pool, (int64_t)number));
}

static void detach(gd_pool *pool, group_mesh *mesh) {
    if (is_drawn(mesh)) {
        set_int(pool, &mesh->multimesh, "set_visible_instance_count", 0);
    }
    gd_assign(&mesh->multimesh, NULL);
    gd_assign(&mesh->buffer, NULL);
    mesh->capacity = 0;
}

static throng_status attach(request *call, uint32_t group, const gd_value *multimesh) {
    gd_pool *pool = call->pool;
    group_mesh *groups = call->node->meshes->groups;
    const throng_sim_def *def = throng_sim_get_def(call->sim);
    for (uint32_t other = 0; other < def->group_count; other++) {
        if (other != group && is_drawn(&groups[other]) &&
            *(void **)gd_native(&groups[other].multimesh) == *(void **)gd_native(multimesh)) {
            return FAIL(call, "the groups '%s' and '%s' share a MultiMesh; give each its own",
                        def->groups[other].name, def->groups[group].name);
        }
    }
    detach(pool, &groups[group]);
    gd_assign(&groups[group].multimesh, multimesh);
    set_int(pool, multimesh, "set_visible_instance_count", 0);
    set_int(pool, multimesh, "set_instance_count", 0);
    set_int(pool, multimesh, "set_transform_format", call->node->space.is_3d);
    /* With custom data and no colours, the Compatibility renderer blackens a model's own. */
    GD_CALL(pool, multimesh, "set_use_colors", gd_bool(pool, call->node->space.is_3d));
    GD_CALL(pool, multimesh, "set_use_custom_data", gd_bool(pool, true));
    /* With no bounds given, the engine would go through every instance for them in each frame. */
    const throng_vec size = throng_world_size(throng_sim_world(call->sim));
    const throng_rect bounds = {-MESH_MARGIN,
                                -MESH_MARGIN,
                                -MESH_MARGIN,
                                size.x + 2 * MESH_MARGIN,
                                size.y + 2 * MESH_MARGIN,
                                size.z + 2 * MESH_MARGIN};
    GD_CALL(pool, multimesh, "set_custom_aabb", from_rect(call, bounds, GD(AABB)));
    return THRONG_OK;
}

static void make_room(request *call, group_mesh *mesh, size_t count) {
    /* The whole buffer is sent in each frame, so it follows the group down as well as up. */
    if (count > mesh->capacity || count < mesh->capacity / 2) {
        mesh->capacity = mesh->capacity ? count + count / 4 : count;
        gd_assign(&mesh->buffer, gd_packed(call->pool, GD(PACKED_FLOAT32_ARRAY),
                                           mesh->capacity * instance_floats(&call->node->space)));
        set_int(call->pool, &mesh->multimesh, "set_visible_instance_count", 0);
        set_int(call->pool, &mesh->multimesh, "set_instance_count", mesh->capacity);
    }
}

throng_status fill_meshes(request *call, double weight) {
    struct crowd_meshes *meshes = call->node->meshes;
    const uint32_t group_count = throng_sim_get_def(call->sim)->group_count;
    float *cursors[MOST_GROUPS] = {NULL};
    bool has_any = false;
    call->node->weight = weight;
    for (uint32_t group = 0; group < group_count; group++) {
        group_mesh *mesh = &meshes->groups[group];
        if (!is_drawn(mesh)) {
            continue;
        }
        if (meshes->is_outdated) {
            TRY(read_poses(call, &meshes->list));
            meshes->is_outdated = false;
        }
        make_room(call, mesh, meshes->list.group_counts[group]);
        cursors[group] = mesh->capacity ? gd_items_to_write(&mesh->buffer) : NULL;
        has_any = true;
    }
    if (has_any) {
        write_instances(call, &meshes->list, weight, cursors);
    }
    for (uint32_t group = 0; group < group_count; group++) {
        const group_mesh *mesh = &meshes->groups[group];
        if (cursors[group]) {
            GD_CALL(call->pool, &mesh->multimesh, "set_buffer", &mesh->buffer);
            set_int(call->pool, &mesh->multimesh, "set_visible_instance_count",
                    meshes->list.group_counts[group]);
        }
    }
    return THRONG_OK;
}

void outdate_meshes(sim_node *node, bool has_jumped) {
    node->meshes->is_outdated = true;
    if (has_jumped) {
        node->meshes->list.count = 0;
    }
}

void release_meshes(request *call) {
    struct crowd_meshes *meshes = call->node->meshes;
    if (!meshes) {
        return;
    }
    for (size_t group = 0; group < MOST_GROUPS; group++) {
        detach(call->pool, &meshes->groups[group]);
    }
    free_poses(&meshes->list);
    gd_drain(&meshes->names);
    free(meshes);
    call->node->meshes = NULL;
}

static bool has_variable(const throng_sim_def *def, const char *name) {
    for (uint32_t kind = 0; kind < def->kind_count; kind++) {
        for (uint32_t i = 0; i < def->kinds[kind].variable_count; i++) {
            if (strcmp(def->kinds[kind].variables[i].name, name) == 0) {
                return true;
            }
        }
    }
    return false;
}

static throng_status choose_custom_data(request *call, const throng_sim_def *def, gd_pool *names,
                                        pose_list *list) {
    static const char *const USUAL[] = {"state", "health"};
    const gd_value *chosen = get_property(call, PROPERTY_CUSTOM_DATA);
    const size_t chosen_count = gd_size(chosen);
    const char *const *fields = chosen_count ? gd_texts(names, chosen) : USUAL;
    const size_t count = chosen_count ? chosen_count : GD_COUNT_OF(USUAL);
    if (count > CUSTOM_FLOATS) {
        return FAIL(call, "`custom_data` has %d fields, and a MultiMesh has room for %d",
                    (int)count, CUSTOM_FLOATS);
    }
    for (size_t i = 0; i < count; i++) {
        TRY(to_column(call, fields[i], &list->custom[i]));
        if (list->custom[i].variable && !has_variable(def, list->custom[i].variable)) {
            return FAIL(call, "`custom_data` has %s, and no kind has that variable", fields[i]);
        }
    }
    list->custom_count = count;
    return THRONG_OK;
}

throng_status check_meshes(request *call, const throng_sim_def *def) {
    const gd_value *children[MOST_GROUPS] = {NULL};
    TRY(choose_custom_data(call, def, call->pool, &(pose_list){0}));
    return find_children(call, def, children, true);
}

/* It gets a MultiMesh of its own, since copies of a node, and of a scene, share theirs. */
static throng_status attach_child(request *call, uint32_t group, const gd_value *child) {
    enum {
        PHYSICS_INTERPOLATION_MODE_OFF = 2
    };
    gd_pool *pool = call->pool;
    const gd_value *own =
        GD_CALL(pool, gd_singleton(pool, "ClassDB"), "instantiate", gd_string(pool, "MultiMesh"));
    GD_CALL(pool, own, "set_mesh", GD_ASK(pool, GD_ASK(pool, child, "get_multimesh"), "get_mesh"));
    TRY(attach(call, group, own));
    GD_CALL(pool, child, "set_multimesh", own);
    set_int(pool, child, "set_physics_interpolation_mode", PHYSICS_INTERPOLATION_MODE_OFF);
    return THRONG_OK;
}

throng_status create_meshes(request *call) {
    struct crowd_meshes *meshes = gd_resize(NULL, 1, sizeof *meshes);
    *meshes = (struct crowd_meshes){.is_outdated = true};
    call->node->meshes = meshes;
    const throng_sim_def *def = throng_sim_get_def(call->sim);
    const gd_value *children[MOST_GROUPS] = {NULL};
    TRY(choose_custom_data(call, def, &meshes->names, &meshes->list));
    TRY(find_children(call, def, children, false));
    for (uint32_t group = 0; group < def->group_count; group++) {
        if (children[group]) {
            TRY(attach_child(call, group, children[group]));
        }
    }
    return fill_meshes(call, 1);
}

static throng_status set_multimesh(request *call) {
    uint32_t group;
    const gd_value *multimesh = call->arguments[1];
    TRY(to_group(call, text_at(call, 0), &group));
    if (!*(void **)gd_native(multimesh)) {
        detach(call->pool, &call->node->meshes->groups[group]);
        return THRONG_OK;
    }
    if (!gd_is_a(call->pool, multimesh, "MultiMesh")) {
        return FAIL(call, "`multimesh` must be a MultiMesh, and is %s",
                    gd_text(call->pool, multimesh));
    }
    TRY(attach(call, group, multimesh));
    return fill_meshes(call, call->node->weight);
}

static throng_status update_meshes(request *call) {
    const double weight = gd_number(call->arguments[0]);
    if (!(weight >= 0 && weight <= 1)) {
        return FAIL(call, "`weight` must be from 0 to 1, and is %g", weight);
    }
    return fill_meshes(call, weight);
}

const method_row MESH_METHODS[] = {
    {"set_multimesh(group: String, multimesh: MultiMesh) -> Error", set_multimesh,
     "Fills this with a group's NPCs, in order of id, until the simulation stops or starts again. "
     "It sets the format and the counts, and leaves the mesh to you. [code]null[/code] lets go. A "
     "child that is named after the group needs no such call."},
    {"update_meshes(weight: float) -> Error", update_meshes,
     "Fills the meshes for a moment between the tick before, at 0, and the last one, at 1. Call it "
     "after your own [method step]."},
    {0}};
