// A spot on the floor of a 3D world under each NPC, which shows how high it is.

#ifdef VERT
void main() {
    Npc npc = read_npc();
    vec4 clip = to_clip * vec4(npc.position.xy, 0.0, 1.0);
    gl_PointSize = clamp(2.0 * npc.radius * pixels_per_cell / clip.w, 2.0, 60.0);
    gl_Position = npc.radius > 0.0 ? clip : HIDDEN;
}
#else
void main() {
    fragment = vec4(0.0, 0.0, 0.0, 0.5 * max(1.0 - length(2.0 * gl_PointCoord - 1.0), 0.0));
}
#endif
