#if RELIEF
uniform sampler2D relief; // the height up to which hills shade the air, and that of the ground

// overHills returns how much of the sun the relief leaves to a place.
float overHills(vec3 place) {
    vec2 at = place.xz * reliefChart.xy + reliefChart.zw, heights = textureLod(relief, at, 0.0).xy;
    float depth = heights.x - max(place.y, heights.y), soft = 1.0 + 0.012 * distance(place, eye);
    return at == clamp(at, 0.0, 1.0) ? 1.0 - smoothstep(0.0, soft, depth) : 1.0;
}
#else
float overHills(vec3 place) { return 1.0; }
#endif
