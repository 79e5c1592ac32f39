// What a mesh's vertex holds beside its place, and what its material adds.
uniform float repeats; // of the texture in a metre
uniform vec3 tint;

layout(location = 1) in vec3 facing;
layout(location = 2) in vec2 metres;
layout(location = 3) in vec4 paintABGR;
layout(location = 4) in float paintGlow;
layout(location = 7) in vec2 chart;

// painted returns the linear colour, and the glow.
vec4 painted() {
    return vec4(paintABGR.wzy * paintABGR.wzy * tint, paintGlow);
}
