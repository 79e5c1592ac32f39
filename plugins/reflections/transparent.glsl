// A transparent surface reflects faintly, and often covers much of the screen. At low quality, it takes the probe's sharpest
// level without parallax correction.
vec3 environment(vec3 position, vec3 direction, float roughness) {
#if QUALITY == 0
    return decodeProbe(textureLod(probe2, direction, 0.0).rgb);
#else
    return blendProbes(position, direction, roughness);
#endif
}
