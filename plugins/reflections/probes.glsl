uniform samplerCube probe0, probe1, probe2, probe3;
uniform vec4 probes[12]; // for each: its place and its weight; its box's low corner and its last level; the high corner

// ask returns what a probe has stored, and in a how much it counts. The ray is followed to
// the probe's box, and the cube is asked for that point, so that a wall shows where it really is.
vec4 ask(samplerCube cube, int first, vec3 place, vec3 way, float roughness) {
    vec4 site = probes[first], low = probes[first + 1];
    vec3 high = probes[first + 2].xyz, off = place - site.xyz;
    vec3 outside = place - clamp(place, low.xyz, high);
    float within = 1.0 / (1.0 + 2.0 * dot(outside, outside));

    // The box grows to hold the point, or a ray along its side would meet it at once or not at all.
    vec3 exits = mix(min(low.xyz - place, -0.6), max(high - place, 0.6), step(0.0, way)) / (way + 1e-9);
    vec3 projected = normalize(off + way * min(min(exits.x, exits.y), exits.z));
    vec3 stored = textureLod(cube, mix(way, projected, within * (1.0 - 0.8 * roughness * roughness)), roughness * low.w).rgb;

    float nearness = 100.0 / (dot(off, off) + 9.0);
    return vec4(stored, site.w * (within + 0.02) * nearness * nearness);
}

vec4 weighed(samplerCube cube, int first, vec3 place, vec3 way, float roughness) {
    vec4 answer = ask(cube, first, place, way, roughness);
    return vec4(answer.rgb, 1.0) * answer.a;
}

vec3 fromProbes(vec3 place, vec3 way, float roughness) {
#if QUALITY == 0
    vec3 stored = ask(probe2, 6, place, way, roughness).rgb; // the first two, which merge.glsl has blended
#else
    vec4 sum = weighed(probe0, 0, place, way, roughness) + weighed(probe1, 3, place, way, roughness) +
               weighed(probe2, 6, place, way, roughness) + weighed(probe3, 9, place, way, roughness);
    vec3 stored = sum.rgb / (sum.a + 1e-30);
#endif
    stored *= stored;
    return stored / (1.02 - stored);
}
