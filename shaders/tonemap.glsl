// toneMap does the tone mapping from linear HDR light to a display colour. Highlights roll off toward white instead of
// clipping. As in Hejl's operator, one rational function does that, adds a slight S-curve and encodes as sRGB.
vec3 toneMap(vec3 light) {
    light += 0.015 * max(light.r + light.g + light.b - 3.0, 0.0);
    return light * (light * (light + 0.516) + 0.0263) / (light * (light * (light + 0.4895) + 0.2005) + 0.0018);
}

// outputColour returns the value to write to the framebuffer: tone mapped, unless a later pass will do that.
vec3 outputColour(vec3 light) {
#if TONE_MAP
    return toneMap(clamp(light, 0.0, 40.0));
#else
    return clamp(mix(light, vec3(0.0), isnan(light)), 0.0, 40.0); // Bloom would spread a NaN over the whole image.
#endif
}
