#include "frame.glsl"

uniform mat4 toWorld;
uniform float repeats; // of the texture in a metre

layout(location = 0) in vec3 at;
layout(location = 1) in vec3 facing;
layout(location = 2) in vec2 metres;
layout(location = 3) in vec4 paintABGR;
layout(location = 4) in float paintGlow;

out vec3 place;
out vec3 outward;
out vec2 uv;
flat out vec4 paint; // linear colour, and glow
out vec3 inShadowMap;

void main() {
    place = (toWorld * vec4(at, 1.0)).xyz;
    outward = mat3(toWorld) * facing;
    uv = metres * repeats;
    paint = vec4(paintABGR.wzy * paintABGR.wzy, paintGlow);
    // Looking the shadow up a little off the surface keeps it from shading itself.
    inShadowMap = (toShadow * vec4(place + outward * shadowTexel * 1.8, 1.0)).xyz;
    gl_Position = toClip * vec4(place, 1.0);
}
