/* What the engine calls to load the extension: it registers the class from its tables. */
#include "node.h"
#include "poses.h"

enum {
    USAGE_DEFAULT = 6,
    USAGE_CLASS_IS_ENUM = 1 << 16,
    USAGE_NIL_IS_VARIANT = 1 << 17
};

/* The engine holds pointers to these for as long as the class is registered. */
static gd_pool registered;
static method *methods;

static GDExtensionPropertyInfo describe(gd_pool *pool, const parameter *one) {
    const bool is_enum = strcmp(one->type_name, "Error") == 0;
    return (GDExtensionPropertyInfo){
        .type = one->type,
        .name = gd_native_name(pool, one->name),
        .class_name =
            gd_native_name(pool, is_enum || one->type == GD(OBJECT) ? one->type_name : ""),
        .hint_string = gd_native_string(pool, ""),
        .usage = USAGE_DEFAULT | (is_enum ? USAGE_CLASS_IS_ENUM : 0) |
                 (one->type == GD(NIL) ? USAGE_NIL_IS_VARIANT : 0)};
}

static GDExtensionPropertyInfo *describe_parameters(gd_pool *pool, const signature *of) {
    GDExtensionPropertyInfo *described = gd_scratch(pool, of->count, sizeof *described);
    for (size_t i = 0; i < of->count; i++) {
        described[i] = describe(pool, &of->parameters[i]);
    }
    return described;
}

static void register_method(gd_pool *pool, method *one) {
    const signature *declared = &one->signature;
    const size_t required = required_count(declared);
    GDExtensionPropertyInfo result = describe(pool, &declared->result);
    GDExtensionClassMethodArgumentMetadata metadata[MOST_PARAMETERS] = {0};
    GDExtensionVariantPtr defaults[MOST_PARAMETERS];
    for (size_t i = required; i < declared->count; i++) {
        defaults[i - required] = gd_empty(pool, declared->parameters[i].type);
    }
    const GDExtensionClassMethodInfo info = {.name = gd_native_name(pool, declared->name),
                                             .method_userdata = one,
                                             .call_func = call_method,
                                             .ptrcall_func = call_method_natively,
                                             .method_flags = GDEXTENSION_METHOD_FLAGS_DEFAULT,
                                             .has_return_value = has_result(declared),
                                             .return_value_info = &result,
                                             .argument_count = (uint32_t)declared->count,
                                             .arguments_info = describe_parameters(pool, declared),
                                             .arguments_metadata = metadata,
                                             .default_argument_count =
                                                 (uint32_t)(declared->count - required),
                                             .default_arguments = defaults};
    godot.classdb_register_extension_class_method(godot.library, gd_native_name(pool, CLASS_NAME),
                                                  &info);
}

static void register_property(gd_pool *pool, const property_row *row) {
    GDExtensionPropertyInfo info = describe(pool, &(parameter){row->name, "", row->type, false});
    info.hint = row->hint;
    info.hint_string = gd_native_string(pool, row->hint_text);
    godot.classdb_register_extension_class_property(
        godot.library, gd_native_name(pool, CLASS_NAME), &info,
        gd_native_name(pool, gd_format(pool, "set_%s", row->name)),
        gd_native_name(pool, gd_format(pool, "get_%s", row->name)));
}

static void register_signal(gd_pool *pool, const signal_row *row) {
    const signature declared = parse_signature(pool, row->signature);
    godot.classdb_register_extension_class_signal(
        godot.library, gd_native_name(pool, CLASS_NAME), gd_native_name(pool, declared.name),
        describe_parameters(pool, &declared), (GDExtensionInt)declared.count);
}

static void register_class(gd_pool *pool) {
    GDExtensionClassCreationInfo5 info = node_callbacks();
    info.is_exposed = true;
    godot.classdb_register_extension_class5(godot.library, gd_native_name(pool, CLASS_NAME),
                                            gd_native_name(pool, "Node"), &info);
    methods = list_methods(&registered);
    for (method *one = methods; one; one = one->next) {
        register_method(pool, one);
    }
    for (size_t i = 0; i < PROPERTY_COUNT; i++) {
        register_property(pool, &PROPERTIES[i]);
    }
    for (const signal_row *row = SIGNALS; row->signature; row++) {
        register_signal(pool, row);
    }
}

static void initialise(void *user, GDExtensionInitializationLevel level) {
    (void)user;
    gd_pool pool = {0};
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        prepare_directions();
        register_class(&pool);
    } else if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
        gd_load_help(write_help(&pool, methods));
    }
    gd_drain(&pool);
}

static void deinitialise(void *user, GDExtensionInitializationLevel level) {
    (void)user;
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        godot.classdb_unregister_extension_class(godot.library,
                                                 gd_native_name(&registered, CLASS_NAME));
        gd_drain(&registered);
    }
}

/* The only export: see exports.map and exports.def. */
GDExtensionBool throng_godot_init(GDExtensionInterfaceGetProcAddress find,
                                  GDExtensionClassLibraryPtr library,
                                  GDExtensionInitialization *initialisation) {
    *initialisation = (GDExtensionInitialization){GDEXTENSION_INITIALIZATION_SCENE, NULL,
                                                  initialise, deinitialise};
    return gd_engine_open(find, library);
}
