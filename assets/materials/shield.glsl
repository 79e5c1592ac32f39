// A cell is clear where it faces the eye, so the robot shows through it. Its rim thins to an even tint with distance.
void material(inout Surface s) {
    vec2 folded = abs(s.uv);
    float outward = max(folded.x, dot(folded, vec2(0.5, 0.866))), pixel = fwidth(outward) + 1e-4;
    float rim = clamp((outward - 0.91) / pixel + 0.5, 0.0, 1.0) * min(1.0, 0.12 / pixel);
    float grazing = 1.0 - abs(dot(s.normal, normalize(eye - s.place)));
    float cover = mix(0.02 + 0.1 * outward * outward * outward + 0.5 * grazing * grazing, 0.5 + 0.5 * grazing, rim);
    s.transparency = 1.0 - cover;
    s.emitted += s.colour * (0.25 + 0.6 * rim);
    s.colour *= 0.3;
}
