// Trees sway. Rocks and water have a U of 0, and do not.
void shape(inout Vertex v) {
    float phase = 6.3 * v.uv.y + 1.1 * seconds;
    v.place.xz += v.uv.x * (sin(phase) * vec2(0.85, 0.5) + 0.3 * sin(2.3 * phase + v.place.y) * vec2(-0.5, 0.85));
    v.colour = underwaterTint(v.colour, v.place.y);
    v.lamplight *= insideLightGrid(v.place);
    v.openness = openSky;
}
