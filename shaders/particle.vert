#include "frame.glsl"
#include "daylight.glsl"
#include "lightgrid.glsl"
#include "srgb.glsl"

layout(location = 0) in vec3 at;
layout(location = 1) in vec2 corner;
layout(location = 2) in vec4 colourABGR;
layout(location = 3) in float glow; // or one of the two below
layout(location = 4) in float radius;

const float streak = -1.0, mark = -2.0;

out vec2 uv; // in the atlas; for a streak, from its axis, in radii
flat out vec4 colour;
flat out vec3 kind; // x is 1 for a streak, y is 1 for a decal, and z is one over the radius

void main() {
    uv = corner;
    kind = vec3(glow == streak, glow == mark, 1.0 / max(radius, 1e-3));
    colour = vec4(fromSRGB(colourABGR.wzy), colourABGR.x);
    if (glow > 0.0) {
        colour.rgb *= glow;
    } else if (glow == 0.0) {
        vec4 baked = bakedAir(at);
        colour.rgb *= ((skylight + groundlight + 0.35 * sunlight) * baked.a + baked.rgb * lamps) * exposure;
    }
    gl_Position = toClip * vec4(at, 1.0);
}
