// A sheen that follows the eye tells the facets apart in any light, and at any quality. At night red paint glows, and a
// rim light outlines the dark parts, which would otherwise vanish.
void material(inout Surface s) {
    vec3 view = normalize(eye - s.place);
    float facing = dot(s.normal, view), grazing = 1.0 - abs(facing);
    float sheen = max(dot(2.0 * facing * s.normal - view, vec3(0.36, 0.86, 0.36)), 0.0);
    sheen *= sheen;
    s.emitted += sheen * (0.6 * s.colour + sheen * vec3(0.085, 0.07, 0.075));
    s.emitted += night * ((0.3 + 1.1 * facing * facing) * max(s.colour.r - s.colour.g, 0.0) * vec3(1.0, 0.1, 0.06) + (0.012 + 0.25 * grazing * grazing) * vec3(1.0, 0.25, 0.15));
}
