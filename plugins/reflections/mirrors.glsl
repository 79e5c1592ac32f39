uniform sampler2D mirror0, mirror1;
uniform vec4 mirrors[8]; // four for each mirror: whether it is in use, then the planes that give a point's u, v and height above it

vec3 applyPlanarReflection(vec3 light, sampler2D reflection, int first, vec3 position) {
    vec4 p = vec4(position, 1.0);
    vec3 projected = vec3(dot(mirrors[first + 1], p), dot(mirrors[first + 2], p), dot(mirrors[first + 3], p));
    bool covered = mirrors[first].x > 0.0 && all(lessThan(abs(projected - vec3(0.5, 0.5, 0.0)), vec3(0.5, 0.5, 1.0)));
    return mix(light, texture(reflection, projected.xy).rgb, float(covered));
}

vec3 environment(vec3 position, vec3 direction, float roughness) {
    vec3 light = blendProbes(position, direction, roughness);
#if QUALITY == 2
    light = applyPlanarReflection(applyPlanarReflection(light, mirror0, 0, position), mirror1, 4, position);
#endif
    return light;
}
