shader_type canvas_item;
// INSTANCE_CUSTOM holds the ThrongSim's custom_data: state, health and var.pace.

#include "colours.gdshaderinc"

varying flat vec4 colour;

void vertex() {
	colour = vec4(zombie_colour(INSTANCE_CUSTOM), has_fallen(INSTANCE_CUSTOM) ? 0.55 : 1.0);
}

void fragment() {
	vec2 at = UV * 2.0 - 1.0;
	float body = 1.0 - smoothstep(0.7, 1.0, length(at * vec2(1.25, 1.0)));
	float head = 1.0 - smoothstep(0.25, 0.5, length(at - vec2(0.35, 0.0)));
	COLOR = vec4(colour.rgb * (0.85 + 0.5 * head), colour.a * body);
}
