uniform sampler3D air;

// bakedAir samples the light grid. It returns lamp light in rgb, and sky visibility in a.
vec4 bakedAir(vec3 place) {
    vec4 stored = textureLod(air, (place - airOrigin) * airScale, 0.0);
    return stored * stored * vec4(4.0, 4.0, 4.0, 1.0);
}
