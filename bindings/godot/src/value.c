#include "value.h"

/* A String and a StringName are each one pointer. */
typedef void *native_text;

gd_value *gd_from(gd_pool *pool, gd_type type, const void *native) {
    gd_value *value = gd_null(pool);
    if (type == GD(NIL)) {
        godot.variant_new_copy(value, native);
    } else {
        godot.get_variant_from_type_constructor(type)(value, (void *)native);
    }
    return value;
}

gd_value *gd_empty(gd_pool *pool, gd_type type) {
    gd_value *value = gd_null(pool);
    GDExtensionCallError error;
    godot.variant_construct(type, value, NULL, 0, &error);
    return value;
}

gd_value *gd_bool(gd_pool *pool, bool flag) {
    return gd_from(pool, GD(BOOL), &(GDExtensionBool){flag});
}

gd_value *gd_int(gd_pool *pool, int64_t number) {
    return gd_from(pool, GD(INT), &number);
}

gd_value *gd_float(gd_pool *pool, double number) {
    return gd_from(pool, GD(FLOAT), &number);
}

gd_value *gd_object(gd_pool *pool, GDExtensionObjectPtr object) {
    return gd_from(pool, GD(OBJECT), &object);
}

static gd_value *adopt_text(gd_pool *pool, gd_type type, native_text *text) {
    gd_value *value = gd_from(pool, type, text);
    godot.variant_get_ptr_destructor(type)(text);
    return value;
}

gd_value *gd_string(gd_pool *pool, const char *text) {
    native_text string;
    godot.string_new_with_utf8_chars(&string, text);
    return adopt_text(pool, GD(STRING), &string);
}

void *gd_native_string(gd_pool *pool, const char *text) {
    return gd_native(gd_string(pool, text));
}

void *gd_native_name(gd_pool *pool, const char *text) {
    native_text name;
    godot.string_name_new_with_utf8_chars(&name, text);
    return gd_native(adopt_text(pool, GD(STRING_NAME), &name));
}

gd_value *gd_singleton(gd_pool *pool, const char *name) {
    return gd_object(pool, godot.global_get_singleton(gd_native_name(pool, name)));
}

gd_value *gd_convert(gd_pool *pool, const gd_value *value, gd_type type) {
    if (type == GD(NIL) || type == gd_type_of(value)) {
        return gd_from(pool, GD(NIL), value);
    }
    if (!godot.variant_can_convert_strict(gd_type_of(value), type)) {
        return NULL;
    }
    gd_value *converted = gd_null(pool);
    GDExtensionCallError error;
    godot.variant_construct(type, converted, (GDExtensionConstVariantPtr[]){value}, 1, &error);
    return error.error == GDEXTENSION_CALL_OK ? converted : NULL;
}

void gd_assign(gd_value *to, const gd_value *value) {
    gd_value old = *to;
    godot.variant_new_copy(to, value ? value : &(gd_value){0});
    godot.variant_destroy(&old);
}

void gd_assign_native(void *to, gd_type type, const gd_value *value) {
    if (type == GD(NIL)) {
        gd_assign(to, value);
        return;
    }
    const GDExtensionPtrDestructor destroy = godot.variant_get_ptr_destructor(type);
    if (destroy) {
        destroy(to);
    }
    godot.get_variant_to_type_constructor(type)(to, (void *)value);
}

gd_type gd_type_of(const gd_value *value) {
    return godot.variant_get_type(value);
}

void *gd_native(const gd_value *value) {
    return godot.variant_get_ptr_internal_getter(gd_type_of(value))((void *)value);
}

double gd_number(const gd_value *value) {
    switch (gd_type_of(value)) {
    case GD(BOOL):
        return *(const GDExtensionBool *)gd_native(value);
    case GD(INT):
        return (double)*(const int64_t *)gd_native(value);
    case GD(FLOAT):
        return *(const double *)gd_native(value);
    default:
        return 0;
    }
}

static const char *to_utf8(gd_pool *pool, const void *string) {
    const GDExtensionInt length = godot.string_to_utf8_chars(string, NULL, 0);
    char *text = gd_scratch(pool, (size_t)length + 1, 1);
    godot.string_to_utf8_chars(string, text, length);
    return text;
}

const char *gd_text(gd_pool *pool, const gd_value *value) {
    native_text string = NULL;
    godot.variant_stringify(value, &string);
    return to_utf8(pool, gd_native(adopt_text(pool, GD(STRING), &string)));
}

const char *gd_type_name(gd_pool *pool, gd_type type) {
    native_text string;
    godot.variant_get_type_name(type, &string);
    return to_utf8(pool, gd_native(adopt_text(pool, GD(STRING), &string)));
}

bool gd_is_a(gd_pool *pool, const gd_value *value, const char *class_name) {
    return gd_type_of(value) == GD(OBJECT) && *(void *const *)gd_native(value) &&
           gd_number(GD_CALL(pool, value, "is_class", gd_string(pool, class_name))) != 0;
}

gd_value *gd_call(gd_pool *pool, const gd_value *self, const char *method,
                  const gd_value *const *arguments) {
    GDExtensionInt count = 0;
    while (arguments[count]) {
        count++;
    }
    gd_value *result = gd_null(pool);
    GDExtensionCallError error;
    godot.variant_call((void *)self, gd_native_name(pool, method),
                       (const GDExtensionConstVariantPtr *)arguments, count, result, &error);
    if (error.error != GDEXTENSION_CALL_OK) {
        godot.print_error(gd_format(pool, "Godot refused Throng's call of %s.%s, with code %d.",
                                    gd_type_name(pool, gd_type_of(self)), method, (int)error.error),
                          __func__, __FILE__, __LINE__, true);
    }
    return result;
}
