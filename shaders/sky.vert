uniform mat4 toWorld; // its columns span the view: right, up and back

out vec3 ray;

// One triangle covers the screen, at the far plane.
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    ray = mat3(toWorld) * vec3(corner, -1.0);
    gl_Position = vec4(corner, 1.0, 1.0);
}
