// inCascade returns where a point lies in a cascade. Looking a little off the surface keeps it from shading itself.
vec3 inCascade(int cascade, vec3 place, vec3 normal) {
    const float lift = QUALITY == 0 ? 1.5 : 2.8; // texels: as far as the filter reaches
    return (toShadow[cascade] * vec4(place + normal * (lift * shadowTexels[cascade]), 1.0)).xyz;
}
