void shape(inout Vertex v) {
    v.place.y += v.uv.x * smoothstep(0.62, 0.98, remoteness(v.place) / v.uv.y);
    v.lamplight *= withinAir(v.place);
    v.openness = openSky;
#if QUALITY == 0
    float blur = log2(max(remoteness(v.place) / (60.0 * layCell), 1.0));
    vec4 here = textureLod(lay, onLay(v.place), blur);
    vec2 noise = textureLod(mottle, v.place.xz / patchSize, 0.0).rg;
    v.normal = normalOf(here, v.place);
    v.uv = vec2(noise.r, 0.3 * (noise.g - 0.5));
    v.colour = cover(v.place, here, v.uv.x, v.uv.y);
#endif
}
