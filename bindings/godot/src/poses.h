/* What is drawn of each NPC. It is read once in a tick, and turned into instances in each frame. */
#ifndef THRONG_GODOT_POSES_H
#define THRONG_GODOT_POSES_H

#include "space.h"

enum {
    CUSTOM_FLOATS = 4,
    MOST_GROUPS = 256
};

typedef struct pose {
    uint32_t id, group;
    float position[3], velocity[3]; /* in cells, along the library's axes */
    float heading, turn;            /* in degrees: at the last tick, and since the one before */
    float custom[CUSTOM_FLOATS];
} pose;

/* Zero is empty. */
typedef struct pose_list {
    pose *poses, *earlier; /* each in order of id */
    size_t count, capacity;
    size_t group_counts[MOST_GROUPS];
    throng_column custom[CUSTOM_FLOATS]; /* only their fields and variables */
    size_t custom_count;
} pose_list;

/* Call it once, before any instance is written. */
void prepare_directions(void);

/* Each turn is from the heading that was read before. Set `count` to 0 to forget those. */
throng_status read_poses(request *call, pose_list *list);
void free_poses(pose_list *list);

/* Floats in an instance of a MultiMesh: its transform, in 3D a colour, and its custom data. */
size_t instance_floats(const space *units);

/* Writes each NPC at its group's cursor, which it moves on. It passes over groups with NULL. */
void write_instances(const request *call, const pose_list *list, double weight,
                     float *cursors[MOST_GROUPS]);

#endif
