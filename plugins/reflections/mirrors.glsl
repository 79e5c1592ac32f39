uniform sampler2D mirror0, mirror1;
uniform vec4 mirrors[8]; // for each: whether it is in use; then the planes that give a place's u, v and height over it

vec3 overMirror(vec3 light, sampler2D view, int first, vec3 place) {
    vec4 p = vec4(place, 1.0);
    vec3 at = vec3(dot(mirrors[first + 1], p), dot(mirrors[first + 2], p), dot(mirrors[first + 3], p));
    bool on = mirrors[first].x > 0.0 && all(lessThan(abs(at - vec3(0.5, 0.5, 0.0)), vec3(0.5, 0.5, 1.0)));
    return mix(light, texture(view, at.xy).rgb, float(on));
}

vec3 environment(vec3 place, vec3 way, float roughness) {
    vec3 light = fromProbes(place, way, roughness);
#if QUALITY == 2
    light = overMirror(overMirror(light, mirror0, 0, place), mirror1, 4, place);
#endif
    return light;
}
