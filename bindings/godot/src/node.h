/* The ThrongSim node, and what its parts share. */
#ifndef THRONG_GODOT_NODE_H
#define THRONG_GODOT_NODE_H

#include "members.h"
#include "space.h"

#define TRY(call)                                                                                  \
    do {                                                                                           \
        const throng_status tried = (call);                                                        \
        if (tried != THRONG_OK) {                                                                  \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)

enum {
    CHECKPOINT_SLOTS = 256
};

struct sim_node {
    GDExtensionObjectPtr object;
    gd_value properties[PROPERTY_COUNT];
    throng_sim *sim;
    space space; /* as the properties were when it started */
    struct crowd_meshes *meshes;
    throng_checkpoint *checkpoints[CHECKPOINT_SLOTS];
    double owed;       /* the part of a tick that has passed since the last */
    double weight;     /* where the meshes stand, from 0 at the tick before to 1 at the last */
    uint64_t timeline; /* counts the stops and restores, which a signal's handler may cause */
    bool has_entered, is_stepping, has_ended;
    throng_error last_error;
};

/* Its pool and its error last until the end of the block. Drain the pool before that. */
#define NEW_REQUEST(of)                                                                            \
    {                                                                                              \
        .node = (of), .sim = ((sim_node *)(of))->sim, .pool = &(gd_pool){0},                       \
        .error = &(throng_error) {                                                                 \
            0                                                                                      \
        }                                                                                          \
    }

/* node.c */
GDExtensionClassCreationInfo5 node_callbacks(void);
gd_value *node_object(const request *call);

/* errors.c */
void describe_error(request *call, const char *message);
void report_error(request *call, const char *method_name);
#define FAIL(call, ...)                                                                            \
    (describe_error(call, gd_format((call)->pool, __VA_ARGS__)), THRONG_ERROR_INPUT)

/* properties.c */
void reset_properties(request *call);
void set_property(request *call, property_index index, const gd_value *value);
const gd_value *get_property(const request *call, property_index index);
double property_number(const request *call, property_index index);
throng_status read_options(request *call, throng_options *options);

/* scenario.c */
throng_status parse_scenario(request *call, throng_scenario **scenario);
throng_status create_sim(request *call, const space *units, throng_sim **sim);
gd_value *find_warnings(request *call);

/* files.c. These last as long as the request's pool. */
throng_status read_file(request *call, const char *path, const gd_value **bytes);

/* Points the world at copies of its files, which the library can open. `folder` holds those. */
throng_status unpack_files(request *call, throng_world_def *world, const char **folder);

/* walls.c */
throng_status add_walls(request *call, const space *units, throng_world_def *world);

/* clock.c */
throng_status advance_by(request *call, double seconds);

/* signals.c. A handler may do anything, so after these `call` may have no node, or no `sim`. */
void emit(request *call, const char *name, const gd_value *argument);
throng_status emit_reports(request *call);

/* meshes.c */
throng_status create_meshes(request *call);
throng_status fill_meshes(request *call, double weight);

/* After a tick; or after a jump in time, across which nothing is interpolated. */
void outdate_meshes(sim_node *node, bool has_jumped);
void release_meshes(request *call);

/* What is wrong with `custom_data` or with the children that draw, if anything. */
throng_status check_meshes(request *call, const throng_sim_def *def);

/* children.c. Gives each group the child that draws it, or leaves it NULL. A child that is named
 * after no group is a fault only if `is_strict`, since an override may have removed the group. */
throng_status find_children(request *call, const throng_sim_def *def, const gd_value **children,
                            bool is_strict);

/* arguments.c */
typedef struct id_list {
    const uint32_t *ids;
    size_t count;
} id_list;

id_list ids_at(const request *call, size_t index);
const char *text_at(const request *call, size_t index);
throng_status to_whole(request *call, const gd_value *value, const char *what, uint32_t *whole);
throng_status find_group(request *call, const throng_sim_def *def, const char *name,
                         uint32_t *group);
throng_status to_group(request *call, const char *name, uint32_t *group);

/* NULL for an empty array, which stands for all. */
throng_status to_groups(request *call, const gd_value *names, const uint32_t **groups);
throng_status to_column(request *call, const char *name, throng_column *column);
throng_status check_length(request *call, const char *what, size_t count, size_t wanted);

/* One that a dictionary may hold. `value` is NULL if it does not. */
typedef struct option {
    const char *key;
    gd_type type;
    const gd_value *value;
} option;

throng_status to_options(request *call, const gd_value *dictionary, option *options, size_t count);
const throng_kind_def *kind_of(const throng_sim *sim, uint32_t group);
throng_status frame_now(request *call, throng_frame **frame);

#endif
