// A tracer that flies from each NPC that has just fired to its enemy.

BETWEEN vec2 local;
flat BETWEEN float span;
flat BETWEEN float radius;
flat BETWEEN vec3 colour;

#ifdef VERT
void main() {
    Npc npc = read_npc();
    float flown = 1.0 - flash_of(npc);
    vec3 tail = mix(npc.position, aim_since_shot.xyz, 0.1 + 0.7 * flown);
    vec3 head = mix(npc.position, aim_since_shot.xyz, min(0.45 + flown, 1.0));
    float body_pixels = npc.radius * pixels_per_cell / (to_clip * vec4(head, 1.0)).w;
    radius = clamp(0.3 * body_pixels, 1.1 * ui_scale, 4.0 * ui_scale);
    colour = mix(npc.body, FIRE, 0.7);
    vec4 corner = segment_corner(tail, head, radius, local, span);
    gl_Position = npc.radius > 0.0 && npc.traces && flown < 1.0 ? corner : HIDDEN;
}
#else
void main() {
    float glow = max(1.0 - distance_to_segment(local, span) / radius, 0.0);
    float strength = glow * clamp(local.x / max(span, 1.0), 0.0, 1.0) * 1.4;
    fragment = vec4(colour * strength, 0.3 * strength);
}
#endif
