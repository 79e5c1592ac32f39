// Without a plugin that knows better, a surface reflects a bare sky over bare ground.
vec3 environment(vec3 place, vec3 way, float roughness) {
    return bareEnvironment(way, roughness);
}
