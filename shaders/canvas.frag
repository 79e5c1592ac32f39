#include "canvas.glsl"

uniform sampler2D pattern; // the glyph atlas, which uv addresses in texels

const vec3 shadowColour = vec3(0.055, 0.086, 0.133);

// Text is laid over its shadow. The shadow fades first, or it would show through the letters.
void main() {
    vec2 texel = texelFetch(pattern, ivec2(uv), 0).rg;
    float ink = colour.a * coverage() * texel.r;
    float alpha = ink + (1.0 - ink) * colour.a * colour.a * texel.g;
    pixel = vec4(mix(shadowColour, colour.rgb, ink / max(alpha, 0.001)), alpha);
}
