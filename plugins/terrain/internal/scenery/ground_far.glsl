// Distant ground at low quality has one texture fetch for each pixel, which reads the terrain map instead of detail noise.
void material(inout Surface s) {
    vec4 terrainTexel = texture(terrainMap, terrainUV(s.place), -0.5);
    s.normal = terrainNormal(terrainTexel, s.place);
    s.colour = underwaterTint(groundColour(s.place, terrainTexel, s.uv.x, s.uv.y), s.place.y);
}
