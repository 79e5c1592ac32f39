// inCascade returns a point's shadow map coordinates in a cascade. A normal offset prevents shadow acne.
vec3 inCascade(int cascade, vec3 place, vec3 normal) {
    const float lift = QUALITY == 0 ? 1.8 : 2.8; // texels: as far as the filter reaches
    return (toShadow[cascade] * vec4(place + normal * (lift * shadowTexels[cascade]), 1.0)).xyz;
}

// beyond rises from 0 to 1 across the edge of a cascade.
float beyond(vec3 at) {
    vec2 off = abs(at.xy - 0.5);
    return clamp(max(off.x, off.y) * 20.0 - 8.9, 0.0, 1.0);
}

// likelySunshine estimates sun visibility beyond the last cascade: a point that sees little of the sky is taken to be
// indoors.
float likelySunshine(float openness) {
    return clamp(4.0 * openness - 2.2, 0.0, 1.0);
}
