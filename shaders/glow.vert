#include "frame.glsl"

layout(location = 0) in vec3 at;
layout(location = 1) in vec2 corner;
layout(location = 2) in vec4 colourABGR;

out vec2 offset; // from the glow's axis, in radii
out vec4 colour;

void main() {
    offset = corner;
    colour = colourABGR.wzyx;
    gl_Position = toClip * vec4(at, 1.0);
}
