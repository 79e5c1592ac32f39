uniform samplerCube probe0, probe1, probe2, probe3;
uniform vec4 probes[12]; // for each: its place and its weight; its box's low corner and its last level; the high corner

// fromProbe returns a probe's light, times its weight, and in a that weight. The ray is followed to
// the probe's box, and the cube is asked for that point, so that a wall shows where it really is.
vec4 fromProbe(samplerCube cube, int first, vec3 place, vec3 way, float roughness) {
    vec4 site = probes[first], low = probes[first + 1];
    vec3 high = probes[first + 2].xyz, off = place - site.xyz;
    vec3 inside = clamp(place, low.xyz, high), outside = place - inside;
    float within = 1.0 / (1.0 + 2.0 * dot(outside, outside));

    vec3 exits = (mix(low.xyz, high, step(0.0, way)) - inside) / (way + 1e-9);
    vec3 projected = normalize(inside - site.xyz + way * min(min(exits.x, exits.y), exits.z));
    vec3 stored = textureLod(cube, mix(way, projected, within * (1.0 - 0.8 * roughness * roughness)), roughness * low.w).rgb;

    float nearness = 100.0 / (dot(off, off) + 9.0);
    return vec4(stored, 1.0) * (site.w * (within + 0.02) * nearness * nearness);
}

vec3 fromProbes(vec3 place, vec3 way, float roughness) {
    vec4 sum = fromProbe(probe0, 0, place, way, roughness) + fromProbe(probe1, 3, place, way, roughness);
#if QUALITY > 0
    sum += fromProbe(probe2, 6, place, way, roughness) + fromProbe(probe3, 9, place, way, roughness);
#endif
    vec3 stored = sum.rgb / (sum.a + 1e-30);
    stored *= stored;
    return stored / (1.02 - stored);
}
