#include "canvas.glsl"

uniform sampler2D pattern;

void main() {
    pixel = colour * textureLod(pattern, uv, 0.0);
}
