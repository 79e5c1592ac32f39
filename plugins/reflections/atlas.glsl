// The layout of the probe atlas, as in atlas.go. Each probe has a column, which holds one octahedral map for each roughness.
const float baseSize = QUALITY == 0 ? 256.0 : QUALITY == 1 ? 320.0 : 640.0;
const float extraSize = 8.0, lastLevel = 6.0;

// atlasTile returns the corner of a map in xy, and its size in z, in texels.
vec3 atlasTile(float column, float level) {
    float halved = baseSize * intBitsToFloat((127 - int(level)) << 23);
    return vec3(column * (baseSize + extraSize), 2.0 * (baseSize - halved) + extraSize * level, halved + extraSize);
}

// toOctahedral maps a direction of any length to the square from 0 to 1. Straight up is in the middle.
vec2 toOctahedral(vec3 direction) {
    vec3 d = direction / (abs(direction.x) + abs(direction.y) + abs(direction.z));
    float fold = max(-d.y, 0.0);
    return 0.5 + 0.5 * (d.xz + vec2(d.x < 0.0 ? -fold : fold, d.z < 0.0 ? -fold : fold));
}

vec3 fromOctahedral(vec2 point) {
    vec2 p = 2.0 * point - 1.0;
    float up = 1.0 - abs(p.x) - abs(p.y), fold = max(-up, 0.0);
    p -= vec2(p.x < 0.0 ? -fold : fold, p.y < 0.0 ? -fold : fold);
    return normalize(vec3(p.x, up, p.y));
}
