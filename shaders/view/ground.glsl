// The floor, and the walls, costs and layers that lie on it.

uniform vec2 size; // in cells
BETWEEN vec2 cell;

#ifdef VERT
void main() {
    cell = quad_corner() * size;
    gl_Position = to_clip * vec4(cell, 0.0, 1.0);
}
#else
uniform sampler2D walls, costs, layer, levels;
uniform bool has_walls, has_costs, has_layer, has_levels;
uniform vec4 floor_colour, wall_colour, costly_colour, never_colour, gate_colour, layer_colour;
uniform float grid; // cells between lines

const int COST_ONE = 16, GATE = 254, NEVER = 255; // as app/output/ground.h gives them
const float STRIPE_PIXELS = 10.0;
// Of the living layers, in their order: green, amber, violet and blue.
const vec3 TINTS[4] = vec3[](vec3(0.2, 0.5, 0.2), vec3(0.72, 0.5, 0.12), vec3(0.5, 0.3, 0.75),
                             vec3(0.15, 0.45, 0.75));
const float RELIEF = 0.16; // the width of a wall's lit edge and of its shadow, in cells

// Cells stay square when magnified, with edges a pixel wide. `pixel` is its side in cells.
float wall_at(vec2 at, float pixel) {
    vec2 seam = floor(at + 0.5);
    vec2 sharp = seam + clamp((at - seam) / min(pixel, 1.0), -0.5, 0.5);
    return textureLod(walls, sharp / size, log2(pixel)).r;
}

vec3 with_walls(vec3 ground, float pixel) {
    float wall = wall_at(cell, pixel);
    float toward_sun = pixel < 0.5 ? wall_at(cell - max(RELIEF, pixel), pixel) : wall;
    return mix(ground * (1.0 - 0.4 * toward_sun), wall_colour.rgb * (1.3 - 0.3 * toward_sun), wall);
}

// A gate is striped, since it is open to those who are shown.
vec3 with_costs(vec3 ground) {
    int cost = int(round(texture(costs, cell / size).r * 255.0));
    if (cost == GATE) {
        float across = (gl_FragCoord.x + gl_FragCoord.y) / (STRIPE_PIXELS * ui_scale);
        return mix(ground, gate_colour.rgb, fract(across) < 0.5 ? 0.9 : 0.2);
    }
    float share = 0.7 * (1.0 - float(COST_ONE) / float(cost));
    return cost == NEVER ? never_colour.rgb : mix(ground, costly_colour.rgb, share);
}

void main() {
    vec2 pixel = fwidth(cell);
    vec3 colour = floor_colour.rgb;
    if (has_layer) {
        colour = mix(colour, layer_colour.rgb, 0.25 * texture(layer, cell / size).r);
    }
    if (has_levels) {
        vec4 level = texture(levels, cell / size);
        for (int i = 0; i < 4; i++) {
            colour = mix(colour, TINTS[i], 0.7 * level[i]);
        }
    }
    if (has_costs) {
        colour = with_costs(colour);
    }
    vec2 to_line = abs(fract(cell / grid + 0.5) - 0.5) * grid / pixel;
    colour *= 1.0 + 0.2 * coverage(min(to_line.x, to_line.y) - 0.5);
    fragment = vec4(has_walls ? with_walls(colour, pixel.x) : colour, 1.0);
}
#endif
