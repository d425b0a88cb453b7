/* The children that draw groups. */
#include "node.h"

static throng_status check_child(request *call, const gd_value *child, const char *name) {
    gd_pool *pool = call->pool;
    const bool is_3d = property_number(call, PROPERTY_SPACE) != 0;
    if (gd_is_a(pool, child, "MultiMeshInstance3D") != is_3d) {
        return FAIL(call, "`space` is %s, and the child '%s' is not", is_3d ? "3D" : "2D", name);
    }
    const gd_value *multimesh = GD_ASK(pool, child, "get_multimesh");
    if (!gd_is_a(pool, multimesh, "MultiMesh") ||
        !gd_is_a(pool, GD_ASK(pool, multimesh, "get_mesh"), "Mesh")) {
        return FAIL(call, "the child '%s' needs a MultiMesh that has a mesh", name);
    }
    return THRONG_OK;
}

throng_status find_children(request *call, const throng_sim_def *def, const gd_value **children,
                            bool is_strict) {
    gd_pool *pool = call->pool;
    const gd_value *all = GD_ASK(pool, node_object(call), "get_children");
    for (size_t i = 0, count = gd_size(all); i < count; i++) {
        const gd_value *child = gd_at(pool, all, i);
        if (!gd_is_a(pool, child, "MultiMeshInstance2D") &&
            !gd_is_a(pool, child, "MultiMeshInstance3D")) {
            continue;
        }
        const char *name = gd_text(pool, GD_ASK(pool, child, "get_name"));
        uint32_t group;
        if (find_group(call, def, name, &group) == THRONG_OK) {
            TRY(check_child(call, child, name));
            children[group] = child;
        } else if (is_strict) {
            return FAIL(call, "a child draws nothing: %s", call->error->message);
        }
    }
    return THRONG_OK;
}
