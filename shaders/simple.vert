#include "frame.glsl"
#include "placing.glsl"
#include "air.glsl"
#include "vertex.glsl"
#include "cascade.glsl"
#include "daylight.glsl"
#include "lights.glsl"
#include "relief.glsl"

out vec3 place;
centroid out vec3 outward;
out vec2 uv;
PER_FACE out vec4 paint;
out vec3 inShadow;
out vec4 shade; // a is how squarely it faces the sun, unless it is shaped: then each pixel sees to that
#if CHARTED
out vec3 inChart; // z is the haze
#else
out float openness;
PER_FACE out vec4 veil; // haze and flash, as one colour laid over it
#endif

// Low quality lights a surface at its vertices as far as it can, since a software renderer pays dearly for each pixel.
void main() {
    Vertex v = vertex();
    place = v.place;
    outward = v.normal;
    uv = v.uv * repeats;
    paint = vec4(v.colour, paintGlow);
    gl_Position = toClip * vec4(place, 1.0);
    inShadow = inCascade(0, place, outward);
    shade = vec4(ambient(outward), (SHAPED == 1 ? 1.0 : max(dot(outward, sun), 0.0)) * overHills(place)) * exposure;
    float hazy = 0.9 * gl_Position.w * haze;
#if CHARTED
    inChart = vec3(chart, hazy);
#else
    vec4 flash = rows[gl_InstanceID * stride];
    shade.rgb = shade.rgb * v.openness + v.lamplight * (exposure * lamps * (0.8 + 0.3 * outward.y)) + pointLight(place, outward);
    openness = v.openness;
    veil = mix(vec4(distant(), 1.0) * clamp(hazy, 0.0, 0.7), vec4(2.0 * flash.rgb, 1.0), flash.a);
#endif
}

#include "shape.glsl"
