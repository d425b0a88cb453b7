// Shows the sums of npc_dot.glsl: the mean colour, more solid and then paler where more NPCs are.

#ifdef VERT
void main() {
    gl_Position = vec4(2.0 * quad_corner() - 1.0, 0.0, 1.0);
}
#else
uniform sampler2D sums;

void main() {
    vec4 sum = texelFetch(sums, ivec2(gl_FragCoord.xy), 0);
    vec3 mean = sum.rgb / max(sum.a, 0.001);
    float crowding = sum.a / (sum.a + 30.0);
    fragment = premultiply(vec4(mix(mean, vec3(1.0), 0.5 * crowding), opacity_of_dots(sum.a)));
}
#endif
