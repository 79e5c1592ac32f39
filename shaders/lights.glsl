// pointLight returns the light from dynamic point lights, such as bolts and flashes. It saturates softly, to keep its hue up
// close.
vec3 pointLight(vec3 place, vec3 normal) {
    vec3 light = vec3(0.0);
    // A software renderer spends ten times as long on a loop that it cannot unroll.
    for (int i = 0; i < (QUALITY == 0 ? 2 : lightCount); i++) {
        vec3 to = lightPlaces[i].xyz - place;
        float squared = dot(to, to) + 1e-4;
        float reach = max(1.0 - squared * lightPlaces[i].w, 0.0);
        light += lightColours[i].rgb * (reach * reach * max(dot(normal, to) * inversesqrt(squared), 0.0));
    }
    return light / (1.0 + 0.2 * (light.r + light.g + light.b));
}
