const vec3 zenith = vec3(0.07, 0.26, 0.85);
const vec3 horizon = vec3(0.72, 1.02, 1.5);
const vec3 ground = vec3(0.62, 0.6, 0.6);

// sky returns the light from a direction, without clouds or the sun's disc.
vec3 sky(vec3 way) {
    float low = 1.0 - max(way.y, 0.0);
    low *= low;
    float sunward = max(dot(way, sun), 0.0);
    sunward *= sunward;
    sunward *= sunward;
    return mix(zenith, horizon, low * low * 0.8 + low * 0.2) + sunlight * sunward * (0.03 + 0.3 * low);
}

// ambient returns the light on a surface in shade: blue from above, and warm from the sunlit ground and walls.
vec3 ambient(vec3 normal) {
    vec3 light = mix(vec3(0.30, 0.28, 0.30), vec3(0.24, 0.36, 0.62), normal.y * 0.5 + 0.5);
    return light + vec3(0.085, 0.07, 0.04) * (normal.x * sun.z - normal.z * sun.x - 0.6 * dot(normal.xz, sun.xz));
}

// develop turns light into a pixel. Highlights roll off instead of clipping, the gamma is 2, and a slight S adds contrast.
vec3 develop(vec3 light) {
    vec3 shade = sqrt(light * inversesqrt(light * light + 0.72));
    return mix(shade, shade * shade * (3.0 - 2.0 * shade), 0.35);
}
