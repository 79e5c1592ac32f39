uniform sampler2D mirror0, mirror1;
uniform vec4 mirrors[8]; // four for each mirror: whether it is in use, then the planes that give a point's u, v and height above it

vec3 applyPlanarReflection(vec3 light, sampler2D reflection, int first, vec3 position, vec3 direction) {
    vec4 p = vec4(position, 1.0);
    vec3 projected = vec3(dot(mirrors[first + 1], p), dot(mirrors[first + 2], p), dot(mirrors[first + 3], p));
    bool covered = mirrors[first].x > 0.0 && all(lessThan(abs(projected - vec3(0.5, 0.5, 0.0)), vec3(0.5, 0.5, 1.0)));

    // A tilted surface, such as a cracked piece, shifts the image. Along the plane, a flat one would leave the ray as it is.
    vec3 shift = 1.5 * (direction - normalize(position - eye));
    projected.xy += vec2(dot(mirrors[first + 1].xyz, shift), dot(mirrors[first + 2].xyz, shift));
    return mix(light, texture(reflection, 1.0 - abs(1.0 - abs(projected.xy))).rgb, float(covered));
}

vec3 environment(vec3 position, vec3 direction, float roughness) {
    vec3 light = blendProbes(position, direction, roughness);
#if QUALITY == 2
    light = applyPlanarReflection(applyPlanarReflection(light, mirror0, 0, position, direction), mirror1, 4, position, direction);
#endif
    return light;
}
