#include "frame.glsl"
#include "placing.glsl"
#include "vertex.glsl"
#include "air.glsl"
#include "cascade.glsl"
#include "daylight.glsl"
#include "lights.glsl"

out vec3 place;
centroid out vec3 outward;
out vec2 uv;
flat out vec4 paint;
out vec3 inShadow;
out vec4 shade; // a is how squarely it faces the sun
#if CHARTED
out vec3 inChart; // z is the haze
#else
out float openness;
flat out vec4 veil; // haze and flash, as one colour laid over it
#endif

// Low quality lights a surface at its vertices as far as it can, since a software renderer pays dearly for each pixel.
void main() {
    mat3x4 toWorld = placing();
    place = vec4(at, 1.0) * toWorld;
    outward = normalize(vec4(facing, 0.0) * toWorld);
    uv = metres * repeats;
    paint = painted();
    gl_Position = toClip * vec4(place, 1.0);
    inShadow = inCascade(0, place, outward);
    shade = vec4(ambient(outward), max(dot(outward, sun), 0.0)) * exposure;
    float hazy = 0.9 * gl_Position.w * haze;
#if CHARTED
    inChart = vec3(chart, hazy);
#else
    vec4 baked = bakedAir(place + 0.3 * outward), flash = rows[gl_InstanceID * stride];
    shade.rgb = shade.rgb * baked.a + baked.rgb * (exposure * lamps * (0.8 + 0.3 * outward.y)) + pointLight(place, outward);
    openness = baked.a;
    veil = mix(vec4(distant(), 1.0) * clamp(hazy, 0.0, 0.7), vec4(2.0 * flash.rgb, 1.0), flash.a);
#endif
}
