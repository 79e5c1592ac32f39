uniform samplerCube capture;

// paint prefilters a capture for one roughness, by importance sampling the GGX lobe (Karis). Each
// sample reads the mip level whose texels are as wide as the gaps between samples (Křivánek and Colbert).
vec4 paint(vec2 uv, vec3 direction) {
    const float pi = 3.14159265, goldenAngle = 2.39996323;
    float roughness = values.x, size = values.y;
    float count = roughness == 0.0 ? 1.0 : QUALITY == 0 ? 16.0 : 40.0;
    float alphaSquared = max(roughness * roughness * roughness * roughness, 1e-8);
    vec3 tangent = normalize(cross(abs(direction.y) < 0.99 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0), direction));
    vec3 bitangent = cross(direction, tangent);

    vec4 sum = vec4(0.0);
    for (float i = 0.0; i < count; i++) {
        float u = i / count;
        float cosThetaSquared = (1.0 - u) / (1.0 + (alphaSquared - 1.0) * u);
        vec3 halfVector = direction * sqrt(cosThetaSquared) + (tangent * cos(i * goldenAngle) + bitangent * sin(i * goldenAngle)) * sqrt(max(1.0 - cosThetaSquared, 0.0));
        vec3 toLight = reflect(-direction, halfVector);
        float denominator = cosThetaSquared * alphaSquared + (1.0 - cosThetaSquared);
        float pdf = alphaSquared / (4.0 * pi * denominator * denominator);
        float level = 0.5 * log2(1.5 * size * size / (pi * count * pdf)) + 0.5;
        sum += vec4(textureLod(capture, toLight, max(level, 0.0)).rgb, 1.0) * max(dot(toLight, direction), 0.0);
    }
    // Reinhard's curve and a gamma of 2 fit the light into eight bits. probes.glsl decodes it.
    vec3 light = sum.rgb / sum.a;
    return vec4(sqrt(light / (1.0 + light)), 1.0);
}
