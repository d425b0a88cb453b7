// Text, panels and pictures, in pixels from the top left.

BETWEEN vec2 uv;
flat BETWEEN vec4 colour;

#ifdef VERT
layout(location = 0) in vec4 corners;
layout(location = 1) in vec4 uv_corners;
layout(location = 2) in uint rgba;

void main() {
    vec2 at = mix(corners.xy, corners.zw, quad_corner());
    uv = mix(uv_corners.xy, uv_corners.zw, quad_corner());
    colour = premultiply(vec4(uvec4(rgba) >> uvec4(24, 16, 8, 0) & 255u) / 255.0);
    gl_Position = vec4((2.0 * at / viewport - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
#else
uniform sampler2D picture;

void main() {
    fragment = colour * texture(picture, uv);
}
#endif
