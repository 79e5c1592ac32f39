layout(location = 0) in vec3 at; // in clip space
layout(location = 1) in vec2 corner;
layout(location = 2) in vec4 colourABGR;

out vec2 uv;
out vec4 colour;

void main() {
    uv = corner;
    colour = colourABGR.wzyx;
    gl_Position = vec4(at, 1.0);
}
