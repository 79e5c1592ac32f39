uniform sampler2D probeAtlas;

// paint blends the atlas's first two columns; values.x is the second one's weight.
vec4 paint(vec2 uv, vec3 direction) {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    return mix(texelFetch(probeAtlas, texel, 0), texelFetch(probeAtlas, texel + ivec2(baseSize + extraSize, 0), 0), values.x);
}
