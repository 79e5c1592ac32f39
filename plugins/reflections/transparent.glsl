// A transparent surface reflects faintly, and often covers much of the screen. At low quality, it takes the probe's sharpest
// level without parallax correction.
vec3 environment(vec3 position, vec3 direction, float roughness) {
#if QUALITY == 0
    return decodeProbe(fetchProbe(mergedProbe, 1.0, 0.0, 0.0, toOctahedral(direction)));
#else
    return probeLight(position, direction, roughness);
#endif
}
