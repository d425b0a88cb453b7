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

// A row for each group, with two texels for each state: the body with its sprite, then the accent.
uniform sampler2D looks;
uniform bool colour_by_state;
uniform float sprite_pixels; // a body with a smaller radius is a dot

struct Npc {
    vec3 position;
    float radius, heading; // radians
    float since_shot;
    vec3 body, accent;
    int sprite;
};

Npc read_npc() {
    ivec2 texel = ivec2(2u * id_group_state.z, id_group_state.y);
    vec4 body = texelFetch(looks, texel, 0);
    vec3 accent = texelFetch(looks, texel + ivec2(1, 0), 0).rgb;
    return Npc(position_radius.xyz - velocity_heading.xyz * lag, position_radius.w,
               radians(velocity_heading.w), max(aim_since_shot.w - lag, 0.0),
               colour_by_state ? accent : body.rgb, colour_by_state ? body.rgb : accent,
               int(body.a * 255.0 + 0.5));
}

// 1 as it fires, and 0 once the shot has faded.
float flash_of(Npc npc) {
    return max(1.0 - npc.since_shot / SHOT_SECONDS, 0.0);
}
#endif
