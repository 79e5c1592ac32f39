uniform samplerCube capture;

// paint prefilters a capture for one roughness, by importance sampling the GGX lobe (Karis). Each sample reads the mip level
// whose texels are as wide as the gaps between samples (Křivánek and Colbert), and no narrower than the map's own.
// The values are the map's column and level, the number of samples, and the capture's size.
vec4 paint(vec2 uv, vec3 unused) {
    const mat2 goldenTurn = mat2(-0.73736888, 0.67549029, -0.67549029, -0.73736888);
    vec3 tile = atlasTile(values.x, values.y);
    vec3 direction = fromOctahedral((gl_FragCoord.xy - 0.5 - tile.xy) / (tile.z - 1.0));
    float count = values.z, size = values.w;
    // At low quality a level stands for a range of roughness, and polished floors are near the bottom of theirs.
    float roughness = max(values.y - (QUALITY == 0 ? 0.3 : 0.0), 0.0) / lastLevel;
    float alphaSquared = max(roughness * roughness * roughness * roughness, 1e-8);
    float finest = max(log2(2.0 * size / tile.z), 0.0);
    float coarsest = 0.5 * log2(6.0 * size * size / (count * alphaSquared)) + 0.5;
    vec3 tangent = normalize(cross(abs(direction.y) < 0.99 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0), direction));
    vec3 bitangent = cross(direction, tangent);

    vec4 sum = vec4(0.0);
    vec2 around = vec2(1.0, 0.0);
    for (float i = 0.0; i < count; i++) {
        float u = i / count;
        float cosThetaSquared = (1.0 - u) / (1.0 + (alphaSquared - 1.0) * u);
        vec3 halfVector = direction * sqrt(cosThetaSquared) + (tangent * around.x + bitangent * around.y) * sqrt(max(1.0 - cosThetaSquared, 0.0));
        vec3 toLight = reflect(-direction, halfVector);
        float level = coarsest + log2(cosThetaSquared * alphaSquared + (1.0 - cosThetaSquared));
        sum += vec4(textureLod(capture, toLight, max(level, finest)).rgb, 1.0) * max(dot(toLight, direction), 0.0);
        around = goldenTurn * around;
    }
    // Reinhard's curve and a gamma of 2 fit the light into eight bits. probes.glsl decodes it.
    vec3 light = sum.rgb / sum.a;
    return vec4(sqrt(light / (1.0 + light)), 1.0);
}
