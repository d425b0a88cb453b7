// NPCs of a flat world that are too small for a sprite. Where many may share a pixel, their colours
// and weights add up in a texture, which density.glsl then shows, so that none hides another.

uniform bool summed;
uniform bool wrecks; // unless summed, they go first, in a draw of their own

flat BETWEEN vec4 ink;
flat BETWEEN vec3 disc; // its centre and radius, in pixels

#ifdef VERT
uniform float least_radius, least_weight;

const float WRECK_WEIGHT = 0.3;

void main() {
    Npc npc = read_npc();
    float true_radius = npc.radius * pixels_per_cell;
    float radius = max(true_radius, least_radius);
    float share = true_radius * true_radius / (radius * radius);
    float weight = max(share, least_weight) * (npc.sprite == WRECK ? WRECK_WEIGHT : 1.0);
    vec3 colour = mix(mix(npc.body, npc.accent, 0.12), FIRE, flash_of(npc));
    vec4 clip = to_clip * vec4(npc.position.xy, 0.0, 1.0);
    ink = vec4(colour, weight);
    disc = vec3((0.5 + 0.5 * clip.xy) * viewport, radius);
    gl_PointSize = 2.0 * radius + 0.5;
    bool in_turn = summed || (npc.sprite == WRECK) == wrecks;
    gl_Position = in_turn && npc.radius > 0.0 && true_radius < sprite_pixels ? clip : HIDDEN;
}
#else
void main() {
    float weight = ink.a * coverage(distance(gl_FragCoord.xy, disc.xy) - disc.z);
    fragment = vec4(ink.rgb, 1.0) * (summed ? weight : opacity_of_dots(weight));
}
#endif
