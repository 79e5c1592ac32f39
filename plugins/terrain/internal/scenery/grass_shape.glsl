// Each triangle is a billboard: a blade of grass, or a flower if it has a vertex colour.
void shape(inout Vertex v) {
    const float bladeWidth = 0.02, flowerWidth = 0.022; // metres to each side, near the camera
    float dist = lodDistance(v.place);
    float fade = 1.0 - smoothstep(0.7, 1.0, dist / v.uv.x);
    float height = v.uv.y;
    float side = vec3(-1.0, 1.0, 0.0)[gl_VertexID % 3];
    float width = fade * (1.0 + 0.4 * dist / grassFalloff);
    vec3 toEye = normalize(vec3(eye.x - v.place.x, 0.0, eye.z - v.place.z) + 1e-4);
    vec3 right = vec3(toEye.z, 0.0, -toEye.x);
    float wind = windStrength(v.place);
    float flower = step(0.01, v.colour.r);
    v.place += height * (fade * (0.2 + 0.3 * wind) * vec3(0.85, -0.2, 0.5) - vec3(0.0, 1.0 - fade, 0.0));
    v.place += width * mix(bladeWidth * side * right, flowerWidth * (vec3(0.0, abs(side) * 1.2 - 0.6, 0.0) - side * right), flower);

    // Its root has the colour of the ground, and its tip catches the sun.
    vec3 green = grassColour(textureLod(noiseMap, v.place.xz / patchSize, 0.0).r, v.place.y) * textureLod(terrainMap, terrainUV(v.place), 0.0).w;
    v.colour = mix(green * (1.1 - 0.4 * fade + height * fade * (3.2 + 1.2 * wind) * vec3(1.25, 1.0, 0.9)), v.colour, flower);
    v.normal = normalize(v.normal + 0.5 * height * fade * sun);
    v.lamplight *= insideLightGrid(v.place);
    v.openness = openSky;
}
