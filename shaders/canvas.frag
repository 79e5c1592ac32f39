#include "canvas.glsl"

uniform sampler2D pattern; // the glyph atlas, which uv addresses in texels

void main() {
    pixel = vec4(colour.rgb, colour.a * coverage() * texelFetch(pattern, ivec2(uv), 0).r);
}
