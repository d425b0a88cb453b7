/* Godot's Variants, from C. Every call on the engine goes by name, which is slow beside a loop over
 * NPCs but needs no generated code; so no such loop makes one. */
#ifndef THRONG_GODOT_VALUE_H
#define THRONG_GODOT_VALUE_H

#include <stddef.h>
#include <stdint.h>

#include "engine.h"

#define GD(type) GDEXTENSION_VARIANT_TYPE_##type
#define GD_COUNT_OF(array) (sizeof(array) / sizeof *(array))

typedef GDExtensionVariantType gd_type;

/* A Variant of an engine with single precision. Zero is null. */
typedef struct gd_value {
    uint64_t opaque[3];
} gd_value;

/* Owns the values, texts and memory that are made in it, until it is drained. Zero is empty. */
typedef struct gd_pool {
    struct gd_block *last;
} gd_pool;

void gd_drain(gd_pool *pool);

/* As realloc. With no memory left it ends the process, as the engine does. */
void *gd_resize(void *block, size_t count, size_t size);

/* Zeroed. */
void *gd_scratch(gd_pool *pool, size_t count, size_t size);
const char *gd_format(gd_pool *pool, const char *format, ...);

/* ---- Making values ---- */

gd_value *gd_null(gd_pool *pool);
gd_value *gd_empty(gd_pool *pool, gd_type type);
gd_value *gd_bool(gd_pool *pool, bool flag);
gd_value *gd_int(gd_pool *pool, int64_t number);
gd_value *gd_float(gd_pool *pool, double number);
gd_value *gd_string(gd_pool *pool, const char *text);
gd_value *gd_object(gd_pool *pool, GDExtensionObjectPtr object);
gd_value *gd_singleton(gd_pool *pool, const char *name);

/* From the type's own layout, such as two floats for a Vector2. */
gd_value *gd_from(gd_pool *pool, gd_type type, const void *native);

/* NULL where GDScript would not convert it unasked. */
gd_value *gd_convert(gd_pool *pool, const gd_value *value, gd_type type);

/* A StringName and a String, as the engine's functions take them. */
void *gd_native_name(gd_pool *pool, const char *text);
void *gd_native_string(gd_pool *pool, const char *text);

/* For a value outside any pool. A NULL `value` releases it. */
void gd_assign(gd_value *to, const gd_value *value);

/* Replaces a live object of that type, in its own layout. */
void gd_assign_native(void *to, gd_type type, const gd_value *value);

/* ---- Reading them ---- */

gd_type gd_type_of(const gd_value *value);
const char *gd_type_name(gd_pool *pool, gd_type type);

/* The value in its type's own layout. It must not be null. */
void *gd_native(const gd_value *value);

/* Of a bool, an int or a float; otherwise 0. */
double gd_number(const gd_value *value);
const char *gd_text(gd_pool *pool, const gd_value *value);
bool gd_is_a(gd_pool *pool, const gd_value *value, const char *class_name);

/* ---- Calls ---- */

/* `arguments` ends with NULL. A call that the engine refuses is printed, and gives null. */
gd_value *gd_call(gd_pool *pool, const gd_value *self, const char *method,
                  const gd_value *const *arguments);

#define GD_ASK(pool, self, method) gd_call(pool, self, method, (const gd_value *[]){NULL})
#define GD_CALL(pool, self, method, ...)                                                           \
    gd_call(pool, self, method, (const gd_value *[]){__VA_ARGS__, NULL})
#define GD_STATIC(pool, class_name, method, ...)                                                   \
    GD_CALL(pool, gd_singleton(pool, "ClassDB"), "class_call_static", gd_string(pool, class_name), \
            gd_string(pool, method), __VA_ARGS__)

/* ---- Arrays and dictionaries ---- */

size_t gd_size(const gd_value *array);
gd_value *gd_at(gd_pool *pool, const gd_value *array, size_t index);
gd_value *gd_packed(gd_pool *pool, gd_type type, size_t count);

/* The items of a packed array of bytes, numbers or vectors; NULL if it has none. */
const void *gd_items(const gd_value *packed);
void *gd_items_to_write(gd_value *packed);

/* The items of any array, as texts. */
const char *const *gd_texts(gd_pool *pool, const gd_value *array);

void gd_put(gd_pool *pool, gd_value *dictionary, const char *key, const gd_value *value);

#endif
