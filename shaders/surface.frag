#include "frame.glsl"
#include "daylight.glsl"
#include "develop.glsl"
#include "lights.glsl"
#include "point.glsl"
#include "relief.glsl"
#include "shadow.glsl"

uniform sampler2D normalMap;
uniform sampler2D bakedAmbient;
uniform sampler2D bakedLamps;

#if CHARTED
in vec2 inChart;
#else
in vec4 inAir;
flat in vec4 flash;
#endif

out vec4 pixel;

// bumped bends a normal by the normal map, in the frame that the screen's derivatives give (Schüler).
vec3 bumped(vec3 normal) {
    vec3 acrossY = cross(dFdy(place), normal), acrossX = cross(normal, dFdx(place));
    vec3 alongU = acrossY * dFdx(uv.x) + acrossX * dFdy(uv.x), alongV = acrossY * dFdx(uv.y) + acrossX * dFdy(uv.y);
    vec2 slope = (texture(normalMap, uv).xy * 2.0 - 1.0) * grain.y;
    return normal + (alongU * slope.x + alongV * slope.y) * inversesqrt(max(dot(alongU, alongU), dot(alongV, alongV)) + 1e-30);
}

void main() {
    vec3 flatNormal = normalize(outward);
    Surface s = surface(BUMPED == 1 ? bumped(flatNormal) : flatNormal);
    s.normal = normalize(s.normal);

#if CHARTED
    vec4 open = texture(bakedAmbient, inChart); // a is the part that nearby things leave
    vec3 lamplight = texture(bakedLamps, inChart).rgb;
    vec3 shade = ambient(s.normal) * open.rgb * open.rgb + lamplight * lamplight * (4.0 * lamps);
    float exposed = open.a, openness = open.g * open.g;
#else
    vec3 shade = ambient(s.normal) * inAir.a + inAir.rgb * (lamps * (0.8 + 0.3 * s.normal.y));
    float exposed = 1.0, openness = inAir.a;
#endif
    vec3 sunOn = sunlight * (exposure * sunshine(place, flatNormal, openness) * overHills(place) * max(dot(s.normal, sun), 0.0));
    vec4 light = leaving(s, shade * exposure + pointLight(place, s.normal), sunOn, exposed);

    float away = distance(place, eye), hazy = away * haze;
    light.rgb = mix(light.rgb, sky((place - eye) / away * vec3(1.0, 0.0, 1.0)) * (0.9 * exposure), hazy / (1.0 + hazy));
#if !CHARTED
    light.rgb = mix(light.rgb, 2.0 * flash.rgb, flash.a);
#endif
    pixel = vec4(written(light.rgb), light.a);
}

// Last, so that a slip in it cannot be blamed on what follows.
#include "material.glsl"
