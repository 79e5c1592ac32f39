#if RELIEF
uniform sampler2D relief; // x is the height of the terrain's shadow, and y the height of the ground

// overHills returns the sun's visibility at a point, given the terrain's shadow.
float overHills(vec3 place) {
    vec2 at = place.xz * reliefChart.xy + reliefChart.zw, heights = textureLod(relief, at, 0.0).xy;
    float depth = heights.x - max(place.y, heights.y), soft = 1.0 + 0.012 * distance(place, eye);
    return at == clamp(at, 0.0, 1.0) ? 1.0 - smoothstep(0.0, soft, depth) : 1.0;
}
#else
float overHills(vec3 place) { return 1.0; }
#endif
