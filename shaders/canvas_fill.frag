#include "canvas.glsl"

void main() {
    pixel = vec4(colour.rgb, colour.a * coverage());
}
