// sky returns the light from a direction, without clouds or the sun's disc.
vec3 sky(vec3 way) {
    float low = 1.0 - max(way.y, 0.0);
    low *= low;
    float sunward = 0.5 + 0.5 * dot(way, sun);
    sunward *= sunward;
    sunward *= sunward;
    return mix(zenith, horizon, low * (low * 0.8 + 0.2)) + sunGlow * (sunward * sunward * (0.06 + low * low));
}

// ambient returns the light on a surface in open shade: blue from above, and warm from the sunlit ground and walls.
vec3 ambient(vec3 normal) {
    float side = normal.x * sun.z - normal.z * sun.x - 0.6 * dot(normal.xz, sun.xz);
    return mix(groundlight, skylight, normal.y * 0.5 + 0.5) + groundlight * (0.2 * side);
}

// distant returns one fog colour for all directions.
vec3 distant() {
    return (horizon + 0.1 * sunGlow) * (0.9 * exposure);
}
