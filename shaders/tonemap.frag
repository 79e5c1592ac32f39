#include "tonemap.glsl"

uniform sampler2D pattern;
uniform sampler2D bloom;

in vec2 uv;

out vec4 pixel;

void main() {
#if SCALED_INPUT
    vec3 light = texture(pattern, uv).rgb;
#else
    vec3 light = texelFetch(pattern, ivec2(gl_FragCoord.xy), 0).rgb;
#endif
    light += 0.11 * texture(bloom, uv).rgb;
    vec2 off = uv - 0.5;
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5; // against bands in the sky
    vec3 colour = toneMap(light * (1.0 - 0.45 * dot(off, off)));
    pixel = vec4(colour + dither / 255.0, LUMA_OUTPUT == 1 ? dot(colour, vec3(0.3, 0.55, 0.15)) : 1.0);
}
