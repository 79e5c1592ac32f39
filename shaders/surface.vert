#include "frame.glsl"
#include "placing.glsl"
#include "air.glsl"

uniform float repeats; // of the texture in a metre
uniform vec3 tint;

layout(location = 1) in vec3 facing;
layout(location = 2) in vec2 metres;
layout(location = 3) in vec4 paintABGR;
layout(location = 4) in float paintGlow;
layout(location = 7) in vec2 chart;

out vec3 place;
out vec3 outward;
out vec2 uv;
flat out vec4 paint; // linear colour, and glow
#if CHARTED
out vec2 inChart;
#else
out vec4 inAir;
flat out vec4 flash;
#endif

void main() {
    mat3x4 toWorld = placing();
    place = vec4(at, 1.0) * toWorld;
    outward = vec4(facing, 0.0) * toWorld;
    uv = metres * repeats;
    paint = vec4(paintABGR.wzy * paintABGR.wzy * tint, paintGlow);
#if CHARTED
    inChart = chart;
#else
    inAir = bakedAir(place + 0.3 * outward);
    flash = rows[gl_InstanceID * stride];
#endif
    gl_Position = toClip * vec4(place, 1.0);
}
