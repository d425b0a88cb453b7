// Starts every stage of the viewer's programs. Each other file holds both stages of one program,
// under VERT and FRAG. They keep to GLSL 3.30, so that the CPU back end can be watched anywhere.
// Colours leave the fragment stage multiplied by their alpha.

#ifdef VERT
#define BETWEEN out
#else
#define BETWEEN in
out vec4 fragment;
#endif

layout(std140) uniform View {
    mat4 to_clip;
    vec2 viewport;         // in pixels
    float pixels_per_cell; // where clip.w is 1
    float ui_scale;
    vec3 eye;
    float lag; // how many seconds before the present tick the picture shows
};

const vec3 SUN = vec3(-0.37, -0.46, 0.81);

vec4 premultiply(vec4 colour) {
    return vec4(colour.rgb * colour.a, colour.a);
}

// The share of a pixel that is inside a shape, from its distance outside in pixels.
float coverage(float outside) {
    return clamp(0.5 - outside, 0.0, 1.0);
}

// Laying dots over one another gives the opacity of their summed weights.
float opacity_of_dots(float weight) {
    return 1.0 - exp(-1.8 * weight);
}

// Lights the point of a ball that is at `offset` in its unit disc.
float ball_light(vec2 offset) {
    vec3 normal = vec3(offset, sqrt(max(1.0 - dot(offset, offset), 0.0)));
    return 0.4 + 0.7 * max(dot(normal, vec3(-0.4, 0.55, 0.73)), 0.0);
}

#ifdef VERT
const vec4 HIDDEN = vec4(2.0, 2.0, 2.0, 1.0);

// The corner of a strip of four vertices, from (0, 0) to (1, 1).
vec2 quad_corner() {
    return vec2(gl_VertexID & 1, gl_VertexID >> 1);
}

vec4 shift_by_pixels(vec4 clip, vec2 pixels) {
    return clip + vec4(2.0 * pixels / viewport * clip.w, 0.0, 0.0);
}

// Covers a segment with a quad that reaches `reach` pixels past it. `local` is the corner in pixels
// along and across the segment, from its start, and `span` is the segment's length in pixels.
vec4 segment_corner(vec3 from, vec3 to, float reach, out vec2 local, out float span) {
    vec4 a = to_clip * vec4(from, 1.0);
    vec4 b = to_clip * vec4(to, 1.0);
    vec2 past_near = vec2(a.z + a.w, b.z + b.w);
    local = vec2(0.0);
    span = 0.0;
    if (max(past_near.x, past_near.y) <= 0.0) {
        return HIDDEN;
    }
    if (min(past_near.x, past_near.y) < 0.0) {
        vec4 cut = mix(a, b, past_near.x / (past_near.x - past_near.y));
        a = past_near.x < 0.0 ? cut : a;
        b = past_near.y < 0.0 ? cut : b;
    }
    vec2 run = (b.xy / b.w - a.xy / a.w) * viewport * 0.5;
    span = length(run);
    vec2 along = span > 0.001 ? run / span : vec2(1.0, 0.0);
    vec2 corner = quad_corner();
    vec2 out_by = (2.0 * corner - 1.0) * reach;
    local = out_by + vec2(corner.x * span, 0.0);
    vec4 end = corner.x > 0.5 ? b : a;
    return shift_by_pixels(end / end.w, along * out_by.x + vec2(-along.y, along.x) * out_by.y);
}
#endif

float distance_to_segment(vec2 local, float span) {
    return length(vec2(local.x - clamp(local.x, 0.0, span), local.y));
}
