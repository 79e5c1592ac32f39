uniform samplerCube raw;

// paint blurs a capture as a surface of one roughness would, by sampling the GGX lobe (Karis). Each
// sample reads the level whose texels are as wide as the gaps between samples (Křivánek and Colbert).
vec4 paint(vec2 uv, vec3 way) {
    const float pi = 3.14159265, goldenAngle = 2.39996323;
    float roughness = values.x, size = values.y;
    float count = roughness == 0.0 ? 1.0 : QUALITY == 0 ? 16.0 : 40.0;
    float width = max(roughness * roughness * roughness * roughness, 1e-8);
    vec3 across = normalize(cross(abs(way.y) < 0.99 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0), way)), up = cross(way, across);

    vec4 sum = vec4(0.0);
    for (float i = 0.0; i < count; i++) {
        float along = i / count, squared = (1.0 - along) / (1.0 + (width - 1.0) * along);
        vec3 facet = way * sqrt(squared) + (across * cos(i * goldenAngle) + up * sin(i * goldenAngle)) * sqrt(max(1.0 - squared, 0.0));
        vec3 from = reflect(-way, facet);
        float spread = squared * width + (1.0 - squared), chance = width / (4.0 * pi * spread * spread);
        float level = 0.5 * log2(1.5 * size * size / (pi * count * chance)) + 0.5;
        sum += vec4(textureLod(raw, from, max(level, 0.0)).rgb, 1.0) * max(dot(from, way), 0.0);
    }
    // Eight bits hold it: probes.glsl undoes this.
    vec3 light = sum.rgb / sum.a;
    return vec4(sqrt(light / (1.0 + light)), 1.0);
}
