#include "frame.glsl"
#include "depth.glsl"
#include "srgb.glsl"
#include "tonemap.glsl"

uniform sampler2D pattern;

in vec2 uv;
flat in vec4 colour;
flat in vec3 kind;

out vec4 pixel;

// Particles are alpha blended and not additive, or they would vanish against white buildings.
void main() {
    vec4 texel = texture(pattern, uv);
    texel.rgb = fromSRGB(texel.rgb);
    float inner = max(1.0 - length(uv), 0.0), core = smoothstep(0.62, 0.95, inner);
    vec4 streak = vec4(mix(colour.rgb * (1.2 + 5.0 * inner * inner), vec3(8.0, 6.5, 4.5), core * core), min(inner * inner * 3.2, 1.0));
    vec4 shape = mix(vec4(texel.rgb * colour.rgb, texel.a), streak, kind.x);
    float alpha = shape.a * colour.a;
#if SOFT_PARTICLES
    alpha *= smoothstep(0.0, 1.0, (opaqueDistance(ivec2(gl_FragCoord.xy)) - 1.0 / gl_FragCoord.w) * kind.z);
#endif
#if !TONE_MAP
    // Blending in linear light favours the brighter colour far more than blending after tone mapping does, so this compensates.
    alpha = mix(alpha * mix(1.0, alpha, clamp(max(shape.r, shape.b) * 0.4 - 0.4, 0.0, 0.7)), alpha * (2.0 - alpha), kind.y);
#endif
    pixel = vec4(mix(outputColour(shape.rgb), shape.rgb, kind.y) * alpha, alpha);
}
