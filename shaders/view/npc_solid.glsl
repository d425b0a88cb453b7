// NPCs of a 3D world: a paper dart of four triangles for a flyer, and a ball for the rest.

BETWEEN vec2 offset; // in a ball's unit disc
flat BETWEEN vec3 colour;
flat BETWEEN int is_ball;

#ifdef VERT
// Ahead, to the side and up, in body radii. Two wings, a keel and a fin.
const vec3 DART[12] = vec3[](
    vec3(1.5, 0, 0), vec3(-0.7, 0, 0), vec3(-1.1, 1.1, 0.25),
    vec3(1.5, 0, 0), vec3(-0.7, 0, 0), vec3(-1.1, -1.1, 0.25),
    vec3(1.5, 0, 0), vec3(-0.7, 0, 0), vec3(-0.8, 0, -0.45),
    vec3(0.3, 0, 0), vec3(-0.7, 0, 0), vec3(-1.0, 0, 0.7));
const vec2 SQUARE[6] =
    vec2[](vec2(-1, -1), vec2(1, -1), vec2(-1, 1), vec2(-1, 1), vec2(1, -1), vec2(1, 1));
const int FIN = 3;
const float SMALLEST_PIXELS = 1.6;

vec4 dart_corner(Npc npc, float radius) {
    vec3 facing = vec3(cos(npc.heading), sin(npc.heading), 0.0);
    vec3 ahead = normalize(velocity_heading.xyz + 0.001 * facing);
    vec3 side = vec3(-facing.y, facing.x, 0.0);
    mat3 frame = mat3(ahead, side, cross(ahead, side));
    int face = gl_VertexID / 3;
    vec3 nose = DART[3 * face];
    vec3 normal = frame * normalize(cross(DART[3 * face + 1] - nose, DART[3 * face + 2] - nose));
    colour = (face == FIN ? npc.accent : npc.body) * (0.55 + 0.55 * abs(dot(normal, SUN)));
    return to_clip * vec4(npc.position + frame * DART[gl_VertexID] * radius, 1.0);
}

void main() {
    Npc npc = read_npc();
    vec4 centre = to_clip * vec4(npc.position, 1.0);
    float scale = pixels_per_cell / max(centre.w, 0.001);
    float pixels = max(npc.radius * scale, SMALLEST_PIXELS * ui_scale);
    is_ball = int(npc.sprite != FLYER);
    offset = SQUARE[min(gl_VertexID, 5)];
    colour = mix(npc.body, npc.accent, 0.15);
    vec4 corner = shift_by_pixels(centre, offset * pixels);
    if (npc.sprite == FLYER) {
        corner = dart_corner(npc, pixels / scale);
    }
    gl_Position = npc.radius > 0.0 && centre.w > 0.0 ? corner : HIDDEN;
}
#else
void main() {
    if (is_ball == 1 && dot(offset, offset) > 1.0) {
        discard;
    }
    fragment = vec4(colour * (is_ball == 1 ? ball_light(offset) : 1.0), 1.0);
}
#endif
