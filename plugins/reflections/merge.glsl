// paint blends one level of the first two probes; values.y is the second's share.
vec4 paint(vec2 uv, vec3 way) {
    float level = values.x * probes[7].w;
    return mix(textureLod(probe0, way, level), textureLod(probe1, way, level), values.y);
}
