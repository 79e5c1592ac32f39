// pointLight returns the light that a dynamic point light, such as a bolt or a flash, casts on a surface. The w of its
// position is one over its range, squared.
vec3 pointLight(vec4 position, vec3 colour, vec3 place, vec3 normal) {
    vec3 to = position.xyz - place;
    float squared = dot(to, to) + 1e-4;
    float reach = max(1.0 - squared * position.w, 0.0);
    return colour * (reach * reach * max(dot(normal, to) * inversesqrt(squared), 0.0));
}

// saturateSoftly limits the sum of point lights, so that it keeps its hue up close.
vec3 saturateSoftly(vec3 light) {
    return light / (1.0 + 0.2 * (light.r + light.g + light.b));
}
