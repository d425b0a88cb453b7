#include <math.h>

#include "node.h"

/* A rect must reach this far into a cell to cover it, as with the shapes of a Tiled map. */
#define LEAST_REACH 0.125

static size_t axis_count(const space *units) {
    return units->is_3d ? 3 : 2;
}

static gd_type vectors_type(const space *units) {
    return units->is_3d ? GD(PACKED_VECTOR3_ARRAY) : GD(PACKED_VECTOR2_ARRAY);
}

throng_status read_space(request *call, space *units) {
    *units = (space){.is_3d = property_number(call, PROPERTY_SPACE) != 0,
                     .cell = property_number(call, PROPERTY_CELL_SIZE)};
    if (!(units->cell > 0 && isfinite(units->cell))) {
        return FAIL(call, "`cell_size` must be above 0, and is %g", units->cell);
    }
    units->origin = vec_in(units, gd_native(get_property(call, PROPERTY_ORIGIN)), AS_DIRECTION);
    return THRONG_OK;
}

throng_vec vec_in(const space *units, const float *numbers, measure as) {
    const throng_vec from = as == AS_POINT ? units->origin : (throng_vec){0};
    const double cell = as == AS_DIRECTION ? 1 : units->cell;
    return (throng_vec){(numbers[0] - from.x) / cell,
                        (numbers[units->is_3d ? 2 : 1] - from.y) / cell,
                        units->is_3d ? (numbers[1] - from.z) / cell : 0};
}

void vec_out(const space *units, throng_vec vec, measure as, float *numbers) {
    const throng_vec from = as == AS_POINT ? units->origin : (throng_vec){0};
    const double cell = as == AS_DIRECTION ? 1 : units->cell;
    numbers[0] = (float)(from.x + vec.x * cell);
    numbers[units->is_3d ? 2 : 1] = (float)(from.y + vec.y * cell);
    if (units->is_3d) {
        numbers[1] = (float)(from.z + vec.z * cell);
    }
}

static void cover_span(double *start, double *length) {
    const double reach = fmin(LEAST_REACH, *length / 4);
    const double end = ceil(*start + *length - reach);
    *start = floor(*start + reach);
    *length = end - *start;
}

throng_rect cover(throng_rect rect) {
    cover_span(&rect.x, &rect.w);
    cover_span(&rect.y, &rect.h);
    cover_span(&rect.z, &rect.d);
    return rect;
}

static throng_status convert(request *call, const gd_value **value, gd_type type) {
    const gd_value *converted = gd_convert(call->pool, *value, type);
    if (!converted) {
        return FAIL(call, "`space` is %s, so this takes %s, and not %s",
                    call->node->space.is_3d ? "3D" : "2D", gd_type_name(call->pool, type),
                    gd_type_name(call->pool, gd_type_of(*value)));
    }
    *value = converted;
    return THRONG_OK;
}

throng_status to_vec(request *call, const gd_value *value, measure as, throng_vec *vec) {
    const space *units = &call->node->space;
    TRY(convert(call, &value, units->is_3d ? GD(VECTOR3) : GD(VECTOR2)));
    *vec = vec_in(units, gd_native(value), as);
    return THRONG_OK;
}

throng_status to_vecs(request *call, const gd_value *array, measure as, const throng_vec **vecs) {
    const space *units = &call->node->space;
    /* The engine would turn a wrong item of a plain array into a zero, and say nothing. */
    const bool is_plain = gd_type_of(array) == GD(ARRAY);
    if (!is_plain) {
        TRY(convert(call, &array, vectors_type(units)));
    }
    const size_t count = gd_size(array);
    const float *numbers = is_plain ? NULL : gd_items(array);
    throng_vec *made = gd_scratch(call->pool, count, sizeof *made);
    for (size_t i = 0; i < count; i++) {
        if (is_plain) {
            TRY(to_vec(call, gd_at(call->pool, array, i), as, &made[i]));
        } else {
            made[i] = vec_in(units, numbers + i * axis_count(units), as);
        }
    }
    *vecs = made;
    return THRONG_OK;
}

throng_status to_circle(request *call, const gd_value *centre, const gd_value *radius,
                        throng_circle *circle) {
    throng_vec at;
    TRY(to_vec(call, centre, AS_POINT, &at));
    *circle = (throng_circle){at.x, at.y, at.z, gd_number(radius) / call->node->space.cell};
    return THRONG_OK;
}

throng_status to_rect(request *call, const gd_value *area, throng_rect *rect) {
    const space *units = &call->node->space;
    TRY(convert(call, &area, units->is_3d ? GD(AABB) : GD(RECT2)));
    const float *numbers = gd_native(area);
    const throng_vec corner = vec_in(units, numbers, AS_POINT);
    const throng_vec size = vec_in(units, numbers + axis_count(units), AS_VELOCITY);
    *rect = (throng_rect){corner.x, corner.y, corner.z, size.x, size.y, size.z};
    return THRONG_OK;
}

static bool is_text(const gd_value *value) {
    return gd_type_of(value) == GD(STRING) || gd_type_of(value) == GD(STRING_NAME);
}

static throng_status to_list(request *call, const gd_value *array, throng_place *place) {
    place->count = (uint32_t)gd_size(array);
    if (is_text(gd_at(call->pool, array, 0))) {
        place->type = THRONG_PLACE_NAMES;
        place->names = gd_texts(call->pool, array);
        return THRONG_OK;
    }
    place->type = THRONG_PLACE_POINTS;
    return to_vecs(call, array, AS_POINT, &place->points);
}

static throng_status to_random(request *call, const gd_value *dictionary, throng_place *place) {
    option zone = {"random", GD(STRING), NULL};
    TRY(to_options(call, dictionary, &zone, 1));
    place->type = THRONG_PLACE_RANDOM;
    place->name = zone.value ? gd_text(call->pool, zone.value) : NULL;
    return THRONG_OK;
}

throng_status to_place(request *call, const gd_value *value, throng_place *place) {
    const gd_type type = gd_type_of(value);
    *place = (throng_place){.type = THRONG_PLACE_NONE};
    if (type == GD(NIL)) {
        return THRONG_OK;
    }
    if (is_text(value)) {
        *place = (throng_place){.type = THRONG_PLACE_NAME, .name = gd_text(call->pool, value)};
        return THRONG_OK;
    }
    if (type == GD(RECT2) || type == GD(RECT2I) || type == GD(AABB)) {
        place->type = THRONG_PLACE_RECT;
        return to_rect(call, value, &place->rect);
    }
    if (type == GD(DICTIONARY)) {
        return to_random(call, value, place);
    }
    if (type >= GD(ARRAY)) {
        return to_list(call, value, place);
    }
    place->type = THRONG_PLACE_POINT;
    return to_vec(call, value, AS_POINT, &place->point);
}

gd_value *from_vec(request *call, throng_vec vec, measure as) {
    float numbers[3];
    vec_out(&call->node->space, vec, as, numbers);
    return gd_from(call->pool, call->node->space.is_3d ? GD(VECTOR3) : GD(VECTOR2), numbers);
}

gd_value *from_vecs(request *call, const throng_vec *vecs, size_t count, measure as) {
    const space *units = &call->node->space;
    gd_value *array = gd_packed(call->pool, vectors_type(units), count);
    float *numbers = gd_items_to_write(array);
    for (size_t i = 0; i < count; i++) {
        vec_out(units, vecs[i], as, numbers + i * axis_count(units));
    }
    return array;
}

gd_value *from_rect(request *call, throng_rect rect, gd_type type) {
    const space *units = &call->node->space;
    float numbers[6] = {0};
    vec_out(units, (throng_vec){rect.x, rect.y, rect.z}, AS_POINT, numbers);
    vec_out(units, (throng_vec){rect.w, rect.h, rect.d}, AS_VELOCITY,
            numbers + (type == GD(AABB) ? 3 : 2));
    return gd_from(call->pool, type, numbers);
}
