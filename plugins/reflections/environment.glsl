vec3 environment(vec3 position, vec3 direction, float roughness) {
    return blendProbes(position, direction, roughness);
}
