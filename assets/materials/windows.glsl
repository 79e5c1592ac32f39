// The texture has eight windows across and four storeys, and glass where its alpha is low.
// Each pane sits a little askew, and some are lit at night.
void material(inout Surface s) {
    vec2 pane = floor(s.uv * vec2(8.0, 4.0));
    vec3 chance = fract(vec3(pane.x * 0.1031, pane.y * 0.1973, floor(pane.x / 3.0) * 0.2371 + pane.y * 0.4139));
    chance = fract((chance + dot(chance, chance.yzx + 19.19)) * chance.zxy * 37.0);
    float glass = 1.0 - s.texel.a, storey = fract(s.uv.y * 4.0);
    s.normal += (chance - 0.5) * (0.02 * glass);
    float lit = night * glass * step(0.68, chance.z) * step(0.27, storey) * (0.35 + chance.x) * storey;
    s.emitted += lit * mix(vec3(1.9, 1.1, 0.42), vec3(0.9, 1.3, 1.6), step(0.75, chance.y));
}
