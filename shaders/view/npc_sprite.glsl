// NPCs of a flat world that are large enough to show their sprite.

uniform sampler2DArray sprites;
uniform bool wrecks; // they go first, in a draw of their own, to lie under the living

BETWEEN vec2 hull_uv;
BETWEEN vec2 turret_uv;
flat BETWEEN vec3 body;
flat BETWEEN vec3 accent;
flat BETWEEN int sprite;

#ifdef VERT
const float REACH = 1.5;          // of a sprite, in body radii
const float AIMING_SECONDS = 3.0; // after a shot, the turret stays on the enemy

mat2 rotation(float angle) {
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
}

void main() {
    Npc npc = read_npc();
    vec2 corner = 2.0 * quad_corner() - 1.0;
    vec2 offset = rotation(npc.heading) * corner;
    vec2 aim = aim_since_shot.xy - npc.position.xy;
    bool aiming = npc.since_shot < AIMING_SECONDS && dot(aim, aim) > 0.0;
    hull_uv = 0.5 + 0.5 * corner;
    turret_uv = 0.5 + 0.5 * (aiming ? rotation(-atan(aim.y, aim.x)) * offset : corner);
    body = npc.body;
    accent = npc.accent;
    sprite = npc.sprite;
    bool shown = npc.radius * pixels_per_cell >= sprite_pixels && (npc.sprite == WRECK) == wrecks;
    vec2 at = npc.position.xy + offset * npc.radius * REACH;
    gl_Position = shown ? to_clip * vec4(at, 0.0, 1.0) : HIDDEN;
}
#else
void main() {
    const float SHARPEN = -0.6;
    vec4 hull = texture(sprites, vec3(hull_uv, sprite), SHARPEN);
    vec4 turret = texture(sprites, vec3(turret_uv, TURRET), SHARPEN) * float(sprite == TANK);
    vec4 weights = turret + hull * (1.0 - turret.a);
    fragment = vec4(weights.r * body + weights.g * accent + weights.b, weights.a);
}
#endif
