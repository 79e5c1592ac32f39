// chiselled rounds a tilt to one of a few, which cuts rock into facets.
vec2 chiselled(vec2 tilt) {
    const float facets = 3.0;
    return (floor(tilt * facets) + smoothstep(0.4, 0.6, fract(tilt * facets))) / facets;
}

// Low quality has painted the vertices, and adds only a grain. The others paint each pixel.
void material(inout Surface s) {
#if QUALITY == 0
    s.colour *= 0.8 + 0.4 * texture(mottle, s.place.xz / 7.0).g;
#else
    vec4 here = texture(lay, onLay(s.place), -0.7);
    vec2 leaning = s.place.xz + s.place.y * vec2(0.6, -0.5); // so that it is not smeared down a cliff
    vec4 broad = texture(mottle, s.place.xz / patchSize, -0.7), middling = texture(mottle, leaning / 53.0, -0.7) - 0.5, fine = texture(mottle, leaning / 4.3) - 0.5;
    float ragged = 0.6 * middling.r + 0.4 * (broad.g - 0.5) + 0.25 * fine.r;
    s.normal = normalOf(here, s.place);
    float stony = stoniness(s.place.y, s.normal.y, ragged);
    s.normal.xz += (0.5 * middling.ba + 0.6 * (broad.ba - 0.5) + 0.15 * fine.ba) * (0.1 + 1.1 * stony);
    s.normal.xz = mix(s.normal.xz, chiselled(s.normal.xz), stony);
    s.colour = cover(s.place, here, broad.r, ragged) * (1.0 + 0.4 * fine.g);
#endif
    s.colour = drowned(s.colour, s.place.y);
}
