#include "frame.glsl"
#include "instancing.glsl"
#include "lightgrid.glsl"
#include "vertex.glsl"
#include "cascade.glsl"

out vec3 place;
centroid out vec3 outward;
out vec2 uv;
PER_FACE out vec4 paint;
out vec3 inCascades[QUALITY + 1];
#if LIGHTMAPPED
out vec2 inChart;
#else
out vec4 gridLight;
flat out vec4 flash;
#endif

void main() {
    Vertex v = vertex();
    place = v.place;
    outward = v.normal;
    uv = v.uv * repeats;
    paint = vec4(v.colour, paintGlow);
    for (int i = 0; i <= QUALITY; i++) {
        inCascades[i] = inCascade(i, place, outward);
    }
#if LIGHTMAPPED
    inChart = chart;
#else
    gridLight = vec4(v.lamplight, v.openness);
    flash = rows[gl_InstanceID * stride];
#endif
    gl_Position = toClip * vec4(place, 1.0);
}

#include "shape.glsl"
