// develop turns light into a pixel. Highlights roll off toward white instead of
// clipping, the gamma is 2, and a slight S adds contrast.
vec3 develop(vec3 light) {
    light += 0.015 * max(light.r + light.g + light.b - 3.0, 0.0);
    vec3 squared = light * inversesqrt(light * light + 0.72), shade = squared * inversesqrt(squared + 1e-9);
    return shade * (0.55 - 0.9 * squared) + 1.35 * squared;
}

// written returns what goes into the picture: light, unless no later pass will develop it.
vec3 written(vec3 light) {
#if DEVELOP
    return develop(clamp(light, 0.0, 40.0));
#else
    return clamp(mix(light, vec3(0.0), isnan(light)), 0.0, 40.0); // bloom would spread a shader's slip over the picture
#endif
}
