// Two layers of ripples scroll across each other. Their mipmaps flatten them with distance, before they would alias.
void material(inout Surface s) {
#if QUALITY == 0
    vec2 slope = sin(vec2(dot(s.place.xz, vec2(1.9, 0.7)), dot(s.place.xz, vec2(-1.1, 2.3))) + seconds * vec2(1.3, 1.7)) / (4.0 + 0.2 * distance(s.place, eye));
#else
    vec2 slope = texture(noiseMap, s.place.xz / 23.0 + seconds * vec2(0.012, 0.007)).ba + texture(noiseMap, s.place.zx / 61.0 - seconds * vec2(0.004, 0.006)).ab - 1.0;
#endif
    s.normal.xz += 0.14 * slope;
}
