/* Between the library's cells, with z up, and Godot's pixels or metres, with y up in 3D. */
#ifndef THRONG_GODOT_SPACE_H
#define THRONG_GODOT_SPACE_H

#include "members.h"

typedef struct space {
    bool is_3d;
    double cell;       /* its side, in Godot's units */
    throng_vec origin; /* in Godot's units, along the library's axes */
} space;

/* A point is measured from the origin, a velocity is only scaled, and a direction is neither. */
typedef enum measure {
    AS_POINT,
    AS_VELOCITY,
    AS_DIRECTION
} measure;

/* From the node's properties. */
throng_status read_space(request *call, space *units);

/* `numbers` are those of a Vector2 or a Vector3. */
throng_vec vec_in(const space *units, const float *numbers, measure as);
void vec_out(const space *units, throng_vec vec, measure as, float *numbers);

/* The whole cells that a rect reaches into. */
throng_rect cover(throng_rect rect);

/* The rest use the space of the running simulation. */
throng_status to_vec(request *call, const gd_value *value, measure as, throng_vec *vec);
throng_status to_vecs(request *call, const gd_value *array, measure as, const throng_vec **vecs);
throng_status to_circle(request *call, const gd_value *centre, const gd_value *radius,
                        throng_circle *circle);
throng_status to_rect(request *call, const gd_value *area, throng_rect *rect);
throng_status to_place(request *call, const gd_value *value, throng_place *place);

gd_value *from_vec(request *call, throng_vec vec, measure as);
gd_value *from_vecs(request *call, const throng_vec *vecs, size_t count, measure as);

/* A Rect2 or an AABB, as `type` says. */
gd_value *from_rect(request *call, throng_rect rect, gd_type type);

#endif
