#include "frame.glsl"

uniform vec4 values;

in vec2 uv;
in vec3 ray;

out vec4 pixel;

vec4 paint(vec2 uv, vec3 way);

void main() {
    pixel = paint(uv, normalize(ray));
}

#include "paint.glsl"
