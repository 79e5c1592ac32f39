// Four trains of ripples cross, and flatten with distance before they would flicker.
void material(inout Surface s) {
    vec2 p = s.place.xz;
    vec4 phase = vec4(dot(p, vec2(1.9, 0.7)), dot(p, vec2(-1.1, 2.9)), dot(p, vec2(4.7, -3.1)), dot(p, vec2(0.31, 0.43)));
    vec4 slope = cos(phase + seconds * vec4(1.3, 1.7, 2.3, 0.7));
    float near = 0.05 / (1.0 + 0.04 * distance(s.place, eye));
    s.normal.xz += near * vec2(dot(slope, vec4(0.6, -0.25, 0.4, 0.5)), dot(slope, vec4(0.25, 0.7, -0.3, 0.7)));
}
