uniform samplerCube probe0, probe1, probe2, probe3;
uniform vec4 probes[12]; // three for each probe: its position and weight; its box's minimum and last mip level; its box's maximum

// sampleProbe returns a probe's encoded light, and its blend weight in alpha. The lookup is parallax-corrected
// by box projection, so that a wall shows where it really is.
vec4 sampleProbe(samplerCube cube, int first, vec3 position, vec3 direction, float roughness) {
    vec4 centre = probes[first], boxMin = probes[first + 1];
    vec3 boxMax = probes[first + 2].xyz;
    vec3 offset = position - centre.xyz;
    vec3 outside = position - clamp(position, boxMin.xyz, boxMax);
    float influence = 1.0 / (1.0 + 2.0 * dot(outside, outside));

    // The box grows to hold the point, or a ray along its side would meet it at once or not at all.
    vec3 exits = mix(min(boxMin.xyz - position, -0.6), max(boxMax - position, 0.6), step(0.0, direction)) / (direction + 1e-9);
    vec3 corrected = normalize(offset + direction * min(min(exits.x, exits.y), exits.z));
    vec3 encoded = textureLod(cube, mix(direction, corrected, influence * (1.0 - 0.8 * roughness * roughness)), roughness * boxMin.w).rgb;

    float falloff = 100.0 / (dot(offset, offset) + 9.0);
    return vec4(encoded, centre.w * (influence + 0.02) * falloff * falloff);
}

vec4 weightedSample(samplerCube cube, int first, vec3 position, vec3 direction, float roughness) {
    vec4 probe = sampleProbe(cube, first, position, direction, roughness);
    return vec4(probe.rgb, 1.0) * probe.a;
}

vec3 decodeProbe(vec3 encoded) {
    encoded *= encoded;
    return encoded / (1.02 - encoded);
}

vec3 blendProbes(vec3 position, vec3 direction, float roughness) {
#if QUALITY == 0
    vec3 encoded = sampleProbe(probe2, 6, position, direction, roughness).rgb; // the first two, which merge.glsl has blended
#else
    vec4 sum = weightedSample(probe0, 0, position, direction, roughness) + weightedSample(probe1, 3, position, direction, roughness) +
               weightedSample(probe2, 6, position, direction, roughness) + weightedSample(probe3, 9, position, direction, roughness);
    vec3 encoded = sum.rgb / (sum.a + 1e-30);
#endif
    return decodeProbe(encoded);
}
