shader_type spatial;
render_mode vertex_lighting, specular_disabled;
// INSTANCE_CUSTOM holds the ThrongSim's custom_data: state, health and var.pace.

#include "colours.gdshaderinc"

varying flat vec3 colour;

void vertex() {
	colour = zombie_colour(INSTANCE_CUSTOM);
	// The mesh is centred, so this stands it on the ground, leaning into its walk.
	VERTEX.y = (VERTEX.y + 0.8) * (has_fallen(INSTANCE_CUSTOM) ? 0.1 : 1.0);
	VERTEX.z += VERTEX.y * 0.3 * INSTANCE_CUSTOM.z;
}

void fragment() {
	ALBEDO = colour;
}
