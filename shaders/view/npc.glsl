// Follows common.glsl in the programs named npc_*, whose vertices are throng_instance.

// As tg_sprite has them.
const int TANK = 1;
const int FLYER = 2;
const int WRECK = 5;
const int TURRET = 6;

const float SHOT_SECONDS = 0.22;
const vec3 FIRE = vec3(1.0, 0.86, 0.5);

#ifdef VERT
layout(location = 0) in vec4 position_radius;
layout(location = 1) in vec4 velocity_heading;
layout(location = 2) in uvec3 id_group_state;
layout(location = 3) in vec4 aim_since_shot;
layout(location = 4) in float shown; // a variable, while one is asked for

// A row for each group, with two texels for each state: the body with its sprite, then the accent
// with 0 if its shots fly, and so leave no tracer.
uniform sampler2D looks;
uniform bool colour_by_state, colour_by_variable;
uniform vec2 variable_range;
uniform float sprite_pixels; // a body with a smaller radius is a dot

struct Npc {
    vec3 position;
    float radius, heading; // radians
    float since_shot;
    vec3 body, accent;
    int sprite;
    bool traces;
};

// From blue through white to red. One that lacks the variable is dim.
vec3 colour_of_variable() {
    float at =
        2.0 * clamp((shown - variable_range.x) / (variable_range.y - variable_range.x), 0.0, 1.0);
    vec3 low = mix(vec3(0.2, 0.45, 1.0), vec3(0.92), min(at, 1.0));
    return isnan(shown) ? vec3(0.3) : mix(low, vec3(1.0, 0.2, 0.12), max(at - 1.0, 0.0));
}

Npc read_npc() {
    ivec2 texel = ivec2(2u * id_group_state.z, id_group_state.y);
    vec4 body = texelFetch(looks, texel, 0);
    vec4 accent = texelFetch(looks, texel + ivec2(1, 0), 0);
    if (colour_by_variable) {
        body.rgb = accent.rgb = colour_of_variable();
    }
    return Npc(position_radius.xyz - velocity_heading.xyz * lag, position_radius.w,
               radians(velocity_heading.w), max(aim_since_shot.w - lag, 0.0),
               colour_by_state ? accent.rgb : body.rgb, colour_by_state ? body.rgb : accent.rgb,
               int(body.a * 255.0 + 0.5), accent.a > 0.0);
}

// 1 as it fires, and 0 once the shot has faded.
float flash_of(Npc npc) {
    return max(1.0 - npc.since_shot / SHOT_SECONDS, 0.0);
}
#endif
