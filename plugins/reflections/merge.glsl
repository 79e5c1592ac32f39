// paint blends one mip level of the first two probes; values.y is the second probe's weight.
vec4 paint(vec2 uv, vec3 direction) {
    float level = values.x * probes[7].w;
    return mix(textureLod(probe0, direction, level), textureLod(probe1, direction, level), values.y);
}
