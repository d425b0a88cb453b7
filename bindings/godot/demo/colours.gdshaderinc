// States are numbered in the scenario's order: hunt, bite, fallen and gone.
bool has_fallen(vec4 custom) {
	return custom.x > 1.5;
}

vec3 zombie_colour(vec4 custom) {
	if (has_fallen(custom)) {
		return vec3(0.55, 0.1, 0.12);
	}
	if (custom.x > 0.5 || custom.y < 4.0) {
		return vec3(1.0, 0.5, 0.2);
	}
	return mix(vec3(0.13, 0.42, 0.4), vec3(0.7, 0.92, 0.35), smoothstep(0.35, 1.0, custom.z));
}
