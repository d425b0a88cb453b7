#include "poses.h"

#include <math.h>
#include <stdlib.h>

#include "node.h"

/* A sine and a cosine for each NPC in each frame would cost more than all the rest. This many
 * directions are under a tenth of a degree apart. */
enum {
    DIRECTION_COUNT = 4096
};

typedef struct direction {
    float x, y;
} direction;

static direction directions[DIRECTION_COUNT];

void prepare_directions(void) {
    const double step = 2 * acos(-1) / DIRECTION_COUNT;
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        directions[i] = (direction){(float)cos(i * step), (float)sin(i * step)};
    }
}

/* From -360 degrees up. */
static direction direction_of(float degrees) {
    const float steps = degrees * (DIRECTION_COUNT / 360.0f) + (DIRECTION_COUNT + 0.5f);
    return directions[(uint32_t)(int32_t)steps % DIRECTION_COUNT];
}

/* What no column fills stays zero. */
static pose *grown(pose *poses, size_t from, size_t to) {
    poses = gd_resize(poses, to, sizeof *poses);
    memset(poses + from, 0, (to - from) * sizeof *poses);
    return poses;
}

static void make_room(pose_list *list, size_t count) {
    if (count >= list->capacity) {
        const size_t capacity = count + count / 4 + 1;
        list->poses = grown(list->poses, list->capacity, capacity);
        list->earlier = grown(list->earlier, list->capacity, capacity);
        list->capacity = capacity;
    }
}

#define COLUMN(field, type, member)                                                                \
    { THRONG_FIELD_##field, THRONG_##type, NULL, &poses->member, sizeof *poses }

static throng_status read_columns(request *call, throng_frame *frame, const pose_list *list,
                                  pose *poses, size_t count) {
    enum {
        FLAT_COLUMNS = 7,
        DEEP_COLUMNS = 9
    };
    throng_column columns[DEEP_COLUMNS + CUSTOM_FLOATS] = {
        COLUMN(ID, UINT32, id),          COLUMN(GROUP, UINT32, group),
        COLUMN(HEADING, FLOAT, heading), COLUMN(X, FLOAT, position[0]),
        COLUMN(Y, FLOAT, position[1]),   COLUMN(VX, FLOAT, velocity[0]),
        COLUMN(VY, FLOAT, velocity[1]),  COLUMN(Z, FLOAT, position[2]),
        COLUMN(VZ, FLOAT, velocity[2])};
    size_t used = throng_sim_get_def(call->sim)->world->depth ? DEEP_COLUMNS : FLAT_COLUMNS;
    for (size_t i = 0; i < list->custom_count; i++) {
        columns[used++] =
            (throng_column){list->custom[i].field, THRONG_FLOAT, list->custom[i].variable,
                            &poses->custom[i], sizeof *poses};
    }
    return throng_frame_columns(frame, NULL, count, columns, used, call->error);
}

static float shorter_turn(float degrees) {
    return degrees > 180 ? degrees - 360 : degrees < -180 ? degrees + 360 : degrees;
}

throng_status read_poses(request *call, pose_list *list) {
    throng_frame *frame = NULL;
    size_t count = 0;
    TRY(frame_now(call, &frame));
    TRY(throng_frame_count(frame, &count, call->error));
    make_room(list, count);
    pose *poses = list->earlier;
    TRY(read_columns(call, frame, list, poses, count));
    const pose *before = list->poses;
    const pose *end = before + list->count;
    memset(list->group_counts, 0, sizeof list->group_counts);
    for (pose *one = poses; one < poses + count; one++) {
        while (before < end && before->id < one->id) {
            before++;
        }
        const bool was_there = before < end && before->id == one->id;
        one->turn = was_there ? shorter_turn(one->heading - before->heading) : 0;
        list->group_counts[one->group]++;
    }
    list->earlier = list->poses;
    list->poses = poses;
    list->count = count;
    return THRONG_OK;
}

void free_poses(pose_list *list) {
    free(list->poses);
    free(list->earlier);
}

size_t instance_floats(const space *units) {
    return (units->is_3d ? 16u : 8u) + CUSTOM_FLOATS;
}

/* Not by copying an array: loading that whole would wait for each of its stores. */
static void write_row(float *to, float a, float b, float c, float d) {
    to[0] = a;
    to[1] = b;
    to[2] = c;
    to[3] = d;
}

void write_instances(const request *call, const pose_list *list, double weight,
                     float *cursors[MOST_GROUPS]) {
    const space *units = &call->node->space;
    const bool is_3d = units->is_3d;
    const bool rotates = property_number(call, PROPERTY_ROTATE_MESHES) != 0;
    const direction unturned = is_3d ? (direction){0, 1} : (direction){1, 0};
    const float origin[] = {(float)units->origin.x, (float)units->origin.y, (float)units->origin.z};
    const float cell = (float)units->cell;
    const float back = (float)(1 - weight);
    const float seconds = back / (float)throng_sim_get_def(call->sim)->tick_rate;
    const size_t stride = instance_floats(units);
    for (const pose *one = list->poses, *end = one + list->count; one < end; one++) {
        float *to = cursors[one->group];
        if (!to) {
            continue;
        }
        cursors[one->group] = to + stride;
        const direction ahead = rotates ? direction_of(one->heading - one->turn * back) : unturned;
        const float x = origin[0] + (one->position[0] - one->velocity[0] * seconds) * cell;
        const float y = origin[1] + (one->position[1] - one->velocity[1] * seconds) * cell;
        if (is_3d) {
            const float z = origin[2] + (one->position[2] - one->velocity[2] * seconds) * cell;
            write_row(to, ahead.y, 0, ahead.x, x);
            write_row(to + 4, 0, 1, 0, z);
            write_row(to + 8, -ahead.x, 0, ahead.y, y);
            write_row(to + 12, 1, 1, 1, 1); /* white */
        } else {
            write_row(to, ahead.x, -ahead.y, 0, x);
            write_row(to + 4, ahead.y, ahead.x, 0, y);
        }
        memcpy(to + stride - CUSTOM_FLOATS, one->custom, sizeof one->custom);
    }
}
