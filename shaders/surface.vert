#include "frame.glsl"
#include "placing.glsl"
#include "vertex.glsl"
#include "air.glsl"

out vec3 place;
centroid out vec3 outward;
out vec2 uv;
flat out vec4 paint;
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
    paint = painted();
#if CHARTED
    inChart = chart;
#else
    inAir = bakedAir(place + 0.3 * outward);
    flash = rows[gl_InstanceID * stride];
#endif
    gl_Position = toClip * vec4(place, 1.0);
}
