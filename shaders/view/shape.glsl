// Lines, rings and balls in the world, from tg_shape.

BETWEEN vec2 local;
flat BETWEEN float span;
flat BETWEEN float radius; // in pixels, like the stroke
flat BETWEEN float stroke;
flat BETWEEN vec4 colour;

#ifdef VERT
layout(location = 0) in vec4 from_radius;
layout(location = 1) in vec4 to_stroke;
layout(location = 2) in uint rgba;

void main() {
    radius = from_radius.w * pixels_per_cell / max((to_clip * vec4(from_radius.xyz, 1.0)).w, 0.001);
    stroke = to_stroke.w * ui_scale;
    colour = vec4(uvec4(rgba) >> uvec4(24, 16, 8, 0) & 255u) / 255.0;
    gl_Position = segment_corner(from_radius.xyz, to_stroke.xyz, radius + stroke + 1.0, local, span);
}
#else
void main() {
    float outside = distance_to_segment(local, span) - radius;
    float share = coverage(stroke > 0.0 ? abs(outside) - 0.5 * stroke : outside);
    if (share == 0.0) {
        discard;
    }
    float light = stroke > 0.0 ? 1.0 : ball_light(local / radius);
    fragment = premultiply(vec4(colour.rgb * light, colour.a * share));
}
#endif
