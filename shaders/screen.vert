#include "frame.glsl"

out vec2 uv;
out vec3 ray;

// One triangle covers the screen, at the far plane.
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    uv = 0.5 + 0.5 * corner;
    ray = mat3(toRay) * vec3(corner, 1.0);
    gl_Position = vec4(corner, 1.0, 1.0);
}
