// A triangle is a blade that faces the eye, or with a colour of its own, a flower.
void shape(inout Vertex v) {
    const float bladeWidth = 0.02, flowerWidth = 0.022; // metres to each side, by the eye
    float away = remoteness(v.place), grown = 1.0 - smoothstep(0.7, 1.0, away / v.uv.x), height = v.uv.y;
    float side = vec3(-1.0, 1.0, 0.0)[gl_VertexID % 3], width = grown * (1.0 + 0.4 * away / lush);
    vec3 toEye = normalize(vec3(eye.x - v.place.x, 0.0, eye.z - v.place.z) + 1e-4), right = vec3(toEye.z, 0.0, -toEye.x);
    float wind = gust(v.place), flower = step(0.01, v.colour.r);
    v.place += height * (grown * (0.2 + 0.3 * wind) * vec3(0.85, -0.2, 0.5) - vec3(0.0, 1.0 - grown, 0.0));
    v.place += width * mix(bladeWidth * side * right, flowerWidth * (vec3(0.0, abs(side) * 1.2 - 0.6, 0.0) - side * right), flower);

    // Its root has the colour of the ground, and its tip catches the sun.
    vec3 green = meadow(textureLod(mottle, v.place.xz / patchSize, 0.0).r, v.place.y) * textureLod(lay, onLay(v.place), 0.0).w;
    v.colour = mix(green * (1.1 - 0.4 * grown + height * grown * (3.2 + 1.2 * wind) * vec3(1.25, 1.0, 0.9)), v.colour, flower);
    v.normal = normalize(v.normal + 0.5 * height * grown * sun);
    v.lamplight *= withinAir(v.place);
    v.openness = openSky;
}
