#include "tonemap.glsl"

uniform sampler2D pattern;
uniform sampler2D bloom;

in vec2 uv;

out vec4 pixel;

void main() {
    vec3 light = texture(pattern, uv).rgb + 0.11 * texture(bloom, uv).rgb;
    vec2 off = uv - 0.5;
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5; // against bands in the sky
    pixel = vec4(toneMap(light * (1.0 - 0.45 * dot(off, off))) + dither / 255.0, 1.0);
}
