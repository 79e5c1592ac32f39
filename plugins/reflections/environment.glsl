vec3 environment(vec3 place, vec3 way, float roughness) {
    return fromProbes(place, way, roughness);
}
