// Fire takes no light. A facet is the hotter the more squarely it faces the eye, so a fireball has a bright core and a dark rim.
void material(inout Surface s) {
    float heat = max(dot(s.normal, normalize(eye - s.place)), 0.0);
    float core = heat * heat * heat;
    s.emitted = s.colour * vec3(1.2 + 3.0 * heat, 0.13 + 0.3 * heat + 1.1 * core * core, 0.01 + 0.1 * core * core);
    s.colour = vec3(0.0);
}
