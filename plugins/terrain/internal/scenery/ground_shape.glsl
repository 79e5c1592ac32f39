// Geomorphing moves each vertex toward its height in the next coarser level of detail.
void shape(inout Vertex v) {
    v.place.y += v.uv.x * smoothstep(0.62, 0.98, lodDistance(v.place) / v.uv.y);
    v.lamplight *= insideLightGrid(v.place);
    v.openness = openSky;
#if QUALITY == 0
    float mipLevel = log2(max(lodDistance(v.place) / (60.0 * terrainTexelSize), 1.0));
    vec4 terrainTexel = textureLod(terrainMap, terrainUV(v.place), mipLevel);
    vec2 noise = textureLod(noiseMap, v.place.xz / patchSize, 0.0).rg;
    v.normal = terrainNormal(terrainTexel, v.place);
    v.uv = vec2(noise.r, 0.3 * (noise.g - 0.5));
    v.colour = groundColour(v.place, terrainTexel, v.uv.x, v.uv.y);
#endif
}
