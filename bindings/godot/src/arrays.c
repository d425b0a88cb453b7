#include "value.h"

size_t gd_size(const gd_value *array) {
    gd_pool pool = {0};
    const size_t size = (size_t)gd_number(GD_ASK(&pool, array, "size"));
    gd_drain(&pool);
    return size;
}

gd_value *gd_at(gd_pool *pool, const gd_value *array, size_t index) {
    gd_value *item = gd_null(pool);
    GDExtensionBool is_valid;
    GDExtensionBool is_outside;
    godot.variant_get_indexed(array, (GDExtensionInt)index, item, &is_valid, &is_outside);
    return item;
}

gd_value *gd_packed(gd_pool *pool, gd_type type, size_t count) {
    gd_value *packed = gd_empty(pool, type);
    GD_CALL(pool, packed, "resize", gd_int(pool, (int64_t)count));
    return packed;
}

const void *gd_items(const gd_value *packed) {
    const void *array = gd_native(packed);
    switch (gd_size(packed) ? gd_type_of(packed) : GD(NIL)) {
    case GD(PACKED_BYTE_ARRAY):
        return godot.packed_byte_array_operator_index_const(array, 0);
    case GD(PACKED_INT32_ARRAY):
        return godot.packed_int32_array_operator_index_const(array, 0);
    case GD(PACKED_FLOAT64_ARRAY):
        return godot.packed_float64_array_operator_index_const(array, 0);
    case GD(PACKED_VECTOR2_ARRAY):
        return godot.packed_vector2_array_operator_index_const(array, 0);
    case GD(PACKED_VECTOR3_ARRAY):
        return godot.packed_vector3_array_operator_index_const(array, 0);
    default:
        return NULL;
    }
}

void *gd_items_to_write(gd_value *packed) {
    void *array = gd_native(packed);
    switch (gd_size(packed) ? gd_type_of(packed) : GD(NIL)) {
    case GD(PACKED_BYTE_ARRAY):
        return godot.packed_byte_array_operator_index(array, 0);
    case GD(PACKED_INT32_ARRAY):
        return godot.packed_int32_array_operator_index(array, 0);
    case GD(PACKED_FLOAT32_ARRAY):
        return godot.packed_float32_array_operator_index(array, 0);
    case GD(PACKED_FLOAT64_ARRAY):
        return godot.packed_float64_array_operator_index(array, 0);
    case GD(PACKED_VECTOR2_ARRAY):
        return godot.packed_vector2_array_operator_index(array, 0);
    case GD(PACKED_VECTOR3_ARRAY):
        return godot.packed_vector3_array_operator_index(array, 0);
    default:
        return NULL;
    }
}

const char *const *gd_texts(gd_pool *pool, const gd_value *array) {
    const size_t count = gd_size(array);
    const char **texts = gd_scratch(pool, count, sizeof *texts);
    for (size_t i = 0; i < count; i++) {
        texts[i] = gd_text(pool, gd_at(pool, array, i));
    }
    return texts;
}

void gd_put(gd_pool *pool, gd_value *dictionary, const char *key, const gd_value *value) {
    GD_CALL(pool, dictionary, "set", gd_string(pool, key), value);
}
