/* Reading groups, shots and rays. */
#include "node.h"

static throng_status get_group_names(request *call) {
    const throng_sim_def *def = throng_sim_get_def(call->sim);
    call->result = gd_empty(call->pool, GD(PACKED_STRING_ARRAY));
    for (uint32_t i = 0; i < def->group_count; i++) {
        GD_CALL(call->pool, call->result, "append", gd_string(call->pool, def->groups[i].name));
    }
    return THRONG_OK;
}

static throng_status get_state_names(request *call) {
    uint32_t group;
    TRY(to_group(call, text_at(call, 0), &group));
    const throng_kind_def *kind = kind_of(call->sim, group);
    call->result = gd_empty(call->pool, GD(PACKED_STRING_ARRAY));
    for (uint32_t i = 0; i < kind->state_count; i++) {
        GD_CALL(call->pool, call->result, "append", gd_string(call->pool, kind->states[i].name));
    }
    return THRONG_OK;
}

static throng_status get_summary(request *call) {
    gd_pool *pool = call->pool;
    uint32_t group;
    const throng_group_summary *summary = NULL;
    TRY(to_group(call, text_at(call, 0), &group));
    TRY(throng_sim_summary(call->sim, group, &summary, call->error));
    const throng_kind_def *kind = kind_of(call->sim, group);
    gd_value *states = gd_empty(pool, GD(DICTIONARY));
    for (uint32_t i = 0; i < kind->state_count; i++) {
        gd_put(pool, states, kind->states[i].name, gd_int(pool, summary->states[i]));
    }
    gd_value *totals = gd_empty(pool, GD(DICTIONARY));
    gd_put(pool, totals, "count", gd_int(pool, summary->count));
    gd_put(pool, totals, "present", gd_int(pool, summary->present));
    gd_put(pool, totals, "dead", gd_int(pool, summary->dead));
    gd_put(pool, totals, "left", gd_int(pool, summary->left));
    gd_put(pool, totals, "arrived", gd_int(pool, summary->arrived));
    gd_put(pool, totals, "stuck", gd_int(pool, summary->stuck));
    gd_put(pool, totals, "states", states);
    call->result = totals;
    return THRONG_OK;
}

/* One member of each of `count` structs, which lie `stride` bytes apart. */
typedef struct members_of {
    request *call;
    const void *structs;
    size_t count, stride;
} members_of;

static const void *member_at(members_of all, size_t index, size_t offset) {
    return (const char *)all.structs + index * all.stride + offset;
}

static gd_value *vectors_at(members_of all, size_t offset, measure as) {
    throng_vec *vecs = gd_scratch(all.call->pool, all.count, sizeof *vecs);
    for (size_t i = 0; i < all.count; i++) {
        vecs[i] = *(const throng_vec *)member_at(all, i, offset);
    }
    return from_vecs(all.call, vecs, all.count, as);
}

static gd_value *wholes_at(members_of all, size_t offset) {
    gd_value *array = gd_packed(all.call->pool, GD(PACKED_INT32_ARRAY), all.count);
    uint32_t *wholes = gd_items_to_write(array);
    for (size_t i = 0; i < all.count; i++) {
        wholes[i] = *(const uint32_t *)member_at(all, i, offset);
    }
    return array;
}

static throng_status get_shots(request *call) {
    gd_pool *pool = call->pool;
    const throng_shot *shots = NULL;
    size_t count = 0;
    TRY(throng_sim_shots(call->sim, THRONG_NOW, &shots, &count, call->error));
    const members_of all = {call, shots, count, sizeof *shots};
    gd_value *columns = gd_empty(pool, GD(DICTIONARY));
    gd_put(pool, columns, "ids", wholes_at(all, offsetof(throng_shot, id)));
    gd_put(pool, columns, "groups", wholes_at(all, offsetof(throng_shot, group)));
    gd_put(pool, columns, "from", vectors_at(all, offsetof(throng_shot, from), AS_POINT));
    gd_put(pool, columns, "to", vectors_at(all, offsetof(throng_shot, to), AS_POINT));
    gd_put(pool, columns, "points", vectors_at(all, offsetof(throng_shot, position), AS_POINT));
    call->result = columns;
    return THRONG_OK;
}

static throng_status to_cast(request *call, const gd_value *dictionary, throng_cast_def *cast) {
    option options[] = {{"walls", GD(BOOL), NULL},
                        {"bodies", GD(BOOL), NULL},
                        {"wrecks", GD(BOOL), NULL},
                        {"groups", GD(PACKED_STRING_ARRAY), NULL}};
    bool *const flags[] = {&cast->walls, &cast->bodies, &cast->wrecks};
    *cast = throng_default_cast();
    TRY(to_options(call, dictionary, options, GD_COUNT_OF(options)));
    for (size_t i = 0; i < GD_COUNT_OF(flags); i++) {
        if (options[i].value) {
            *flags[i] = gd_number(options[i].value) != 0;
        }
    }
    const gd_value *groups = options[GD_COUNT_OF(flags)].value;
    cast->group_count = groups ? (uint32_t)gd_size(groups) : 0;
    return groups ? to_groups(call, groups, &cast->groups) : THRONG_OK;
}

static throng_status to_rays(request *call, throng_ray **rays, size_t *count) {
    const throng_vec *from = NULL;
    const throng_vec *to = NULL;
    TRY(to_vecs(call, call->arguments[0], AS_POINT, &from));
    TRY(to_vecs(call, call->arguments[1], AS_POINT, &to));
    *count = gd_size(call->arguments[0]);
    TRY(check_length(call, "to", gd_size(call->arguments[1]), *count));
    *rays = gd_scratch(call->pool, *count, sizeof **rays);
    for (size_t i = 0; i < *count; i++) {
        (*rays)[i] = (throng_ray){from[i], to[i]};
    }
    return THRONG_OK;
}

static throng_status cast_rays(request *call) {
    gd_pool *pool = call->pool;
    throng_cast_def cast;
    throng_frame *frame = NULL;
    throng_ray *rays = NULL;
    size_t count = 0;
    TRY(to_rays(call, &rays, &count));
    TRY(to_cast(call, call->arguments[2], &cast));
    TRY(frame_now(call, &frame));
    throng_ray_hit *hits = gd_scratch(pool, count, sizeof *hits);
    TRY(throng_frame_cast(frame, &cast, rays, count, hits, call->error));
    for (size_t i = 0; i < count; i++) {
        hits[i].id = hits[i].type == THRONG_RAY_NPC ? hits[i].id : THRONG_NOBODY;
    }
    const members_of all = {call, hits, count, sizeof *hits};
    gd_value *columns = gd_empty(pool, GD(DICTIONARY));
    gd_put(pool, columns, "types", wholes_at(all, offsetof(throng_ray_hit, type)));
    gd_put(pool, columns, "ids", wholes_at(all, offsetof(throng_ray_hit, id)));
    gd_put(pool, columns, "points", vectors_at(all, offsetof(throng_ray_hit, point), AS_POINT));
    gd_put(pool, columns, "normals",
           vectors_at(all, offsetof(throng_ray_hit, normal), AS_DIRECTION));
    call->result = columns;
    return THRONG_OK;
}

const method_row READ_METHODS[] = {
    {"get_group_names() -> PackedStringArray", get_group_names,
     "The groups, in the scenario's order."},
    {"get_state_names(group: String) -> PackedStringArray", get_state_names,
     "The states of a group's kind, in the scenario's order."},
    {"get_summary(group: String) -> Dictionary", get_summary,
     "A group's totals: its [code]count[/code] so far, and how many are [code]present[/code], "
     "[code]dead[/code] or [code]stuck[/code], or have [code]left[/code] or [code]arrived[/code]. "
     "[code]states[/code] has how many are in each state, by name."},
    {"get_shots() -> Dictionary", get_shots,
     "The shots in flight, as packed arrays: the [code]ids[/code] and [code]groups[/code] of those "
     "who fired, [code]from[/code], [code]to[/code], and the [code]points[/code] where they are."},
    {"cast_rays(from: Variant, to: Variant, options: Dictionary?) -> Dictionary", cast_rays,
     "What each ray meets first, as packed arrays: [code]types[/code] (0 for nothing, 1 for a wall "
     "and 2 for an NPC), [code]ids[/code] (-1 for no NPC), [code]points[/code] and "
     "[code]normals[/code]. A ray passes out of any body that it starts in.\n"
     "The options say what stops a ray: [code]walls[/code] and [code]bodies[/code], which are on; "
     "[code]wrecks[/code], which is off; and [code]groups[/code], for the bodies of only some."},
    {0}};
