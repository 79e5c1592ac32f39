// U is metres along the ring. V runs from 0 at the ground to 1 at the top of a wall, and to -1 across the band on the ground.
void material(inout Surface s) {
    float across = abs(s.uv.y);
    float blur = fwidth(across);
    float wall = step(0.0, s.uv.y);
    float line = 1.0 - smoothstep(0.16, 0.16 + blur, across);
    float edge = wall * (1.0 - smoothstep(0.21, 0.21 + blur, across));

    float phase = 2.0 * s.uv.x - 1.2 * s.uv.y + 0.4 * seconds;
    float soft = min(2.0 * fwidth(phase), 1.0) + 0.01;
    float stripe = smoothstep(0.5 - soft, 0.5 + soft, 2.0 * abs(fract(phase) - 0.5));
    float veil = pow(max(1.0 - across, 0.0), 1.3) * mix(0.45, mix(0.4, 0.85, stripe), wall);

    // The dark edge keeps a pale ring legible on pale paving.
    s.emitted = s.colour * mix(mix(0.9, 0.03, edge), 1.2, line);
    s.colour = vec3(0.0);
    s.transparency = 1.0 - max(veil, mix(0.6 * edge, 1.0, line));
}
