// toneMap does the tone mapping from linear HDR light to a display colour. Highlights roll off toward white instead of
// clipping. The last polynomial is sRGB's encoding and a slight S-curve in one.
vec3 toneMap(vec3 light) {
    light += 0.015 * max(light.r + light.g + light.b - 3.0, 0.0);
    vec3 rolledOff = light / sqrt(light * light + 0.72);
    return sqrt(rolledOff) * (0.6 - 0.9 * rolledOff) + 1.3 * rolledOff;
}

// outputColour returns the value to write to the framebuffer: tone mapped, unless a later pass will do that.
vec3 outputColour(vec3 light) {
#if TONE_MAP
    return toneMap(clamp(light, 0.0, 40.0));
#else
    return clamp(mix(light, vec3(0.0), isnan(light)), 0.0, 40.0); // Bloom would spread a NaN over the whole image.
#endif
}
