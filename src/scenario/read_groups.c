/* The `groups` of a scenario. */
#include "scenario/reader.h"

throng_status tg_read_group(const tg_value *value, void *out) {
    throng_group_def *group = out;
    TG_TRY(tg_read_keys(value, &(tg_syntax){.record = &tg_group_record}, group));
    group->has_facing = tg_value_find(value, TG_KEY_OF(group, facing), NULL);
    group->has_congestion = tg_value_find(value, TG_KEY_OF(group, congestion), NULL);
    /* Each NPC gets a point of its own. */
    if (group->spawn.type == THRONG_PLACE_POINTS &&
        !tg_value_find(value, TG_KEY_OF(group, count), NULL)) {
        group->count = group->spawn.count;
    }
    return group->kind ? THRONG_OK : TG_FAIL_VALUE(value, "needs a '%s'", TG_KEY_OF(group, kind));
}

/* A shape alone stands for {shape: ...}. */
throng_status tg_read_formation(const tg_value *value, void *out) {
    return value->node->type == TG_NODE_SCALAR
               ? tg_read_member(value, TG_MEMBER_OF(formation, shape), out)
               : tg_read_keys(value, &(tg_syntax){.record = &tg_formation_record}, out);
}
