#include "frame.glsl"
#include "instancing.glsl"
#include "lightgrid.glsl"
#include "vertex.glsl"
#include "cascade.glsl"
#include "daylight.glsl"
#include "lights.glsl"
#include "relief.glsl"
#if PER_VERTEX
#include "tonemap.glsl"
#endif

out vec3 place;
centroid out vec3 outward;
out vec2 uv;
PER_FACE out vec4 paint;
out vec3 inShadow;
out vec4 shade; // rgb is indirect light, and a scales the sun. It includes N dot L, unless a Shape leaves that to each pixel.
#if LIGHTMAPPED
out vec3 inChart; // xy is the lightmap coordinate, and z is the fog
#else
out float openness;
PER_FACE out vec4 veil; // fog and flash, as one premultiplied overlay
#endif
#if LIGHTMAPPED || SHINY
flat out vec4 nearLightPlaces[2];
flat out vec3 nearLightColours[2];
#endif

// Low quality does as much of the lighting as it can per vertex, since pixels are expensive in a software renderer.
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
#if LIGHTMAPPED
    inChart = vec3(chart, hazy);
#else
    vec4 flash = rows[gl_InstanceID * stride];
    shade.rgb = shade.rgb * v.openness + v.lamplight * (exposure * lamps * (0.8 + 0.3 * outward.y));
    openness = v.openness;
    veil = mix(vec4(distant(), 1.0) * clamp(hazy, 0.0, 0.7), vec4(2.0 * flash.rgb, 1.0), flash.a);
#endif
#if LIGHTMAPPED || SHINY
    nearLightPlaces = vec4[2](lightPlaces[0], lightPlaces[1]);
    nearLightColours = vec3[2](lightColours[0].rgb, lightColours[1].rgb);
#else
    shade.rgb += saturateSoftly(pointLight(lightPlaces[0], lightColours[0].rgb, place, outward) + pointLight(lightPlaces[1], lightColours[1].rgb, place, outward));
#endif
#if PER_VERTEX
    float sunshine = shade.a * likelySunshine(openness) * (SHAPED == 1 ? max(dot(outward, sun), 0.0) : 1.0);
    paint = vec4(outputColour(v.colour * (shade.rgb + sunlight * sunshine + paintGlow) * (1.0 - veil.a) + veil.rgb), 1.0);
#endif
}

#include "shape.glsl"
