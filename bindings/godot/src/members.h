/* The class as tables. One row gives a member its registration, its checks and its help. */
#ifndef THRONG_GODOT_MEMBERS_H
#define THRONG_GODOT_MEMBERS_H

#include <throng.h>

#include "value.h"

#define CLASS_NAME "ThrongSim"

enum {
    MOST_PARAMETERS = 4
};

typedef struct sim_node sim_node;

/* One call from the engine. */
typedef struct request {
    sim_node *node; /* NULL once a signal's handler has freed it */
    throng_sim *sim;
    gd_pool *pool;
    const gd_value *arguments[MOST_PARAMETERS]; /* all of them, each of its declared type */
    const gd_value *result;
    throng_error *error;
} request;

/* A signature is as in GDScript: "spawn(count: int, where: Variant?) -> Error". A parameter with a
 * question mark may be left out, for its type's empty value. Help is in Godot's BBCode. Each table
 * ends with a row of zeros. */
typedef struct method_row {
    const char *signature;
    throng_status (*run)(request *call);
    const char *help;
} method_row;

typedef struct signal_row {
    const char *signature;
    const char *help;
} signal_row;

typedef enum property_hint {
    HINT_NONE = 0,
    HINT_RANGE = 1,
    HINT_ENUM = 2,
    HINT_NODE_TYPES = 26,
    HINT_FILE_PATH = 44
} property_hint;

typedef struct property_row {
    const char *name;
    gd_type type;
    property_hint hint;
    const char *hint_text;
    double start; /* for a bool or a number; the others start empty */
    const char *help;
} property_row;

typedef enum property_index {
    PROPERTY_SCENARIO,
    PROPERTY_OVERRIDES,
    PROPERTY_WALLS,
    PROPERTY_SPACE,
    PROPERTY_CELL_SIZE,
    PROPERTY_ORIGIN,
    PROPERTY_THREADS,
    PROPERTY_AUTOSTART,
    PROPERTY_PAUSED,
    PROPERTY_SPEED_SCALE,
    PROPERTY_MAX_TICKS_PER_FRAME,
    PROPERTY_CUSTOM_DATA,
    PROPERTY_ROTATE_MESHES,
    PROPERTY_COUNT
} property_index;

extern const property_row PROPERTIES[PROPERTY_COUNT];
extern const signal_row SIGNALS[];

/* Only the first of these work while no simulation is running. */
extern const method_row NODE_METHODS[], CLOCK_METHODS[], COMMAND_METHODS[], WORLD_METHODS[],
    NPC_METHODS[], READ_METHODS[], MESH_METHODS[], SAVE_METHODS[];

typedef struct parameter {
    const char *name;
    const char *type_name;
    gd_type type; /* NIL for any */
    bool is_optional;
} parameter;

typedef struct signature {
    const char *name;
    parameter parameters[MOST_PARAMETERS];
    size_t count;
    parameter result;
} signature;

signature parse_signature(gd_pool *pool, const char *text);
size_t required_count(const signature *of);
bool has_result(const signature *of);

typedef struct method {
    signature signature;
    throng_status (*run)(request *call); /* NULL for the accessor of `property` */
    property_index property;
    bool needs_sim;
    const char *help;
    struct method *next;
} method;

/* All the methods, accessors included. */
method *list_methods(gd_pool *pool);

void call_method(void *method_data, void *node, const GDExtensionConstVariantPtr *arguments,
                 GDExtensionInt count, GDExtensionVariantPtr result, GDExtensionCallError *error);
void call_method_natively(void *method_data, void *node, const GDExtensionConstTypePtr *arguments,
                          GDExtensionTypePtr result);

/* The class reference, in the editor's XML. */
const char *write_help(gd_pool *pool, const method *methods);

#endif
