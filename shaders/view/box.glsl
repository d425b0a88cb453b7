// The walls of a 3D world. They are glass, so that what flies behind them can be seen.

flat BETWEEN vec4 lit;

#ifdef VERT
layout(location = 0) in ivec3 low; // 16.16
layout(location = 1) in ivec3 high;
uniform vec4 wall_colour;

const vec2 SQUARE[6] =
    vec2[](vec2(0, 0), vec2(1, 0), vec2(0, 1), vec2(0, 1), vec2(1, 0), vec2(1, 1));

// Of each pair of faces, only the one toward the eye is drawn.
void main() {
    vec3 from = vec3(low) / 65536.0;
    vec3 to = vec3(high) / 65536.0;
    int axis = gl_VertexID / 6;
    vec3 corner = vec3(0.0);
    corner[axis] = float(eye[axis] > to[axis]);
    corner[(axis + 1) % 3] = SQUARE[gl_VertexID % 6].x;
    corner[(axis + 2) % 3] = SQUARE[gl_VertexID % 6].y;
    lit = premultiply(vec4(wall_colour.rgb * (0.6 + abs(SUN[axis])), 0.5));
    bool faces_eye = eye[axis] < from[axis] || eye[axis] > to[axis];
    gl_Position = faces_eye ? to_clip * vec4(mix(from, to, corner), 1.0) : HIDDEN;
}
#else
void main() {
    fragment = lit;
}
#endif
