layout(location = 0) in vec2 at; // in clip space
layout(location = 1) in vec2 corner;
layout(location = 2) in vec4 colourABGR;
layout(location = 3) in vec4 edgeCoverages;

out vec2 uv;
out vec4 colour;
out vec4 edges;

void main() {
    uv = corner;
    colour = colourABGR.wzyx;
    edges = edgeCoverages;
    gl_Position = vec4(at, 0.0, 1.0);
}
