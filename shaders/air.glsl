uniform sampler3D air;

// bakedAir returns the baked light at a place: in rgb the lamps', and in a the share of the sky's that arrives.
vec4 bakedAir(vec3 place) {
    vec4 stored = textureLod(air, (place - airOrigin) * airScale, 0.0);
    return stored * stored * vec4(4.0, 4.0, 4.0, 1.0);
}
