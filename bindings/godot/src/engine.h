/* The functions of Godot's C interface that the extension uses. */
#ifndef THRONG_GODOT_ENGINE_H
#define THRONG_GODOT_ENGINE_H

#include <stdbool.h>

#include <gdextension_interface.h>

#define GD_FUNCTIONS(X)                                                                            \
    X(ClassdbConstructObject2, classdb_construct_object2)                                          \
    X(ClassdbRegisterExtensionClass5, classdb_register_extension_class5)                           \
    X(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method)                \
    X(ClassdbRegisterExtensionClassProperty, classdb_register_extension_class_property)            \
    X(ClassdbRegisterExtensionClassSignal, classdb_register_extension_class_signal)                \
    X(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)                         \
    X(GetVariantFromTypeConstructor, get_variant_from_type_constructor)                            \
    X(GetVariantGetInternalPtrFunc, variant_get_ptr_internal_getter)                               \
    X(GetVariantToTypeConstructor, get_variant_to_type_constructor)                                \
    X(GlobalGetSingleton, global_get_singleton)                                                    \
    X(ObjectGetInstanceFromId, object_get_instance_from_id)                                        \
    X(ObjectGetInstanceId, object_get_instance_id)                                                 \
    X(ObjectSetInstance, object_set_instance)                                                      \
    X(PackedByteArrayOperatorIndex, packed_byte_array_operator_index)                              \
    X(PackedByteArrayOperatorIndexConst, packed_byte_array_operator_index_const)                   \
    X(PackedFloat32ArrayOperatorIndex, packed_float32_array_operator_index)                        \
    X(PackedFloat64ArrayOperatorIndex, packed_float64_array_operator_index)                        \
    X(PackedFloat64ArrayOperatorIndexConst, packed_float64_array_operator_index_const)             \
    X(PackedInt32ArrayOperatorIndex, packed_int32_array_operator_index)                            \
    X(PackedInt32ArrayOperatorIndexConst, packed_int32_array_operator_index_const)                 \
    X(PackedVector2ArrayOperatorIndex, packed_vector2_array_operator_index)                        \
    X(PackedVector2ArrayOperatorIndexConst, packed_vector2_array_operator_index_const)             \
    X(PackedVector3ArrayOperatorIndex, packed_vector3_array_operator_index)                        \
    X(PackedVector3ArrayOperatorIndexConst, packed_vector3_array_operator_index_const)             \
    X(PrintError, print_error)                                                                     \
    X(StringNameNewWithUtf8Chars, string_name_new_with_utf8_chars)                                 \
    X(StringNewWithUtf8Chars, string_new_with_utf8_chars)                                          \
    X(StringToUtf8Chars, string_to_utf8_chars)                                                     \
    X(VariantCall, variant_call)                                                                   \
    X(VariantCanConvertStrict, variant_can_convert_strict)                                         \
    X(VariantConstruct, variant_construct)                                                         \
    X(VariantDestroy, variant_destroy)                                                             \
    X(VariantGetIndexed, variant_get_indexed)                                                      \
    X(VariantGetPtrDestructor, variant_get_ptr_destructor)                                         \
    X(VariantGetType, variant_get_type)                                                            \
    X(VariantGetTypeName, variant_get_type_name)                                                   \
    X(VariantNewCopy, variant_new_copy)                                                            \
    X(VariantStringify, variant_stringify)

typedef struct gd_engine {
    GDExtensionClassLibraryPtr library;
#define GD_DECLARE(type, name) GDExtensionInterface##type name;
    GD_FUNCTIONS(GD_DECLARE)
#undef GD_DECLARE
} gd_engine;

extern gd_engine godot;

/* False if the engine lacks one of them, which it then names in its output. */
bool gd_engine_open(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library);

/* Gives the editor a class reference. No other build of the engine has that function. */
void gd_load_help(const char *xml);

#endif
