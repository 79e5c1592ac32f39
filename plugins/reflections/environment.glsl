vec3 environment(vec3 position, vec3 direction, float roughness) {
    return applyFloorReflection(probeLight(position, direction, roughness), position, direction, roughness);
}
