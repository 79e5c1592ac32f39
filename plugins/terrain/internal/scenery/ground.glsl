// quantiseSlope rounds a slope to one of a few steps, which cuts rock into facets.
vec2 quantiseSlope(vec2 slope) {
    const float facets = 3.0;
    return (floor(slope * facets) + smoothstep(0.4, 0.6, fract(slope * facets))) / facets;
}

// Low quality colours each vertex, and adds only detail noise here. The other qualities colour each pixel.
void material(inout Surface s) {
#if QUALITY == 0
    s.colour *= 0.8 + 0.4 * texture(noiseMap, s.place.xz / 7.0).g;
#else
    vec4 terrainTexel = texture(terrainMap, terrainUV(s.place), -0.7);
    vec2 skewedUV = s.place.xz + s.place.y * vec2(0.6, -0.5); // so that it is not smeared down a cliff
    vec4 broad = texture(noiseMap, s.place.xz / patchSize, -0.7);
    vec4 medium = texture(noiseMap, skewedUV / 53.0, -0.7) - 0.5;
    vec4 fine = texture(noiseMap, skewedUV / 4.3) - 0.5;
    float edgeNoise = 0.6 * medium.r + 0.4 * (broad.g - 0.5) + 0.25 * fine.r;
    s.normal = terrainNormal(terrainTexel, s.place);
    float rock = rockWeight(s.place.y, s.normal.y, edgeNoise);
    s.normal.xz += (0.5 * medium.ba + 0.6 * (broad.ba - 0.5) + 0.15 * fine.ba) * (0.1 + 1.1 * rock);
    s.normal.xz = mix(s.normal.xz, quantiseSlope(s.normal.xz), rock);
    s.colour = groundColour(s.place, terrainTexel, broad.r, edgeNoise) * (1.0 + 0.4 * fine.g);
#endif
    s.colour = underwaterTint(s.colour, s.place.y);
}
