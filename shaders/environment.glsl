// The default environment is a plain sky over plain ground. A plugin may replace this file.
vec3 environment(vec3 place, vec3 way, float roughness) {
    return bareEnvironment(way, roughness);
}
