#include "frame.glsl"
#include "daylight.glsl"
#include "tonemap.glsl"
#include "lights.glsl"
#include "shading.glsl"
#include "relief.glsl"
#include "shadow.glsl"
#include "lightclusters.glsl"
#include "refraction.glsl"

uniform sampler2D normalMap;
uniform sampler2D bakedAmbient;
uniform sampler2D bakedLamps;

#if LIGHTMAPPED
in vec2 inChart;
#else
in vec4 gridLight;
flat in vec4 flash;
#endif

out vec4 pixel;

// applyNormalMap perturbs a normal, in a tangent frame built from screen-space derivatives (Schüler).
vec3 applyNormalMap(vec3 normal) {
    vec3 acrossY = cross(dFdy(place), normal), acrossX = cross(normal, dFdx(place));
    vec3 alongU = acrossY * dFdx(uv.x) + acrossX * dFdy(uv.x), alongV = acrossY * dFdx(uv.y) + acrossX * dFdy(uv.y);
    vec2 slope = (texture(normalMap, uv).xy * 2.0 - 1.0) * grain.y;
    return normal + (alongU * slope.x + alongV * slope.y) * inversesqrt(max(dot(alongU, alongU), dot(alongV, alongV)) + 1e-30);
}

void main() {
    vec3 geometricNormal = normalize(outward);
    Surface s = surface(BUMPED == 1 ? applyNormalMap(geometricNormal) : geometricNormal);
    s.normal = normalize(s.normal);

#if LIGHTMAPPED
    vec4 open = texture(bakedAmbient, inChart); // a is the ambient occlusion
    vec3 lamplight = texture(bakedLamps, inChart).rgb;
    vec3 shade = ambient(s.normal) * open.rgb * open.rgb + lamplight * lamplight * (4.0 * lamps);
    float occlusion = open.a, openness = open.g * open.g;
#else
    vec3 shade = ambient(s.normal) * gridLight.a + gridLight.rgb * (lamps * (0.8 + 0.3 * s.normal.y));
    float occlusion = 1.0, openness = gridLight.a;
#endif
    vec3 sunlit = sunlight * (exposure * sunshine(openness) * overHills(place) * max(dot(s.normal, sun), 0.0));
    Lighting lighting = Lighting(shade * exposure, sunlit, vec3(0.0), occlusion);
    addPointLights(lighting, s);
    vec4 light = shadeSurface(s, lighting);

    float away = distance(place, eye), hazy = away * haze;
    light.rgb = mix(light.rgb, sky((place - eye) / away * vec3(1.0, 0.0, 1.0)) * (0.9 * exposure), hazy / (1.0 + hazy));
#if !LIGHTMAPPED
    light.rgb = mix(light.rgb, 2.0 * flash.rgb, flash.a);
#endif
    pixel = vec4(outputColour(light.rgb), light.a);
#if REFRACTING
    pixel = refracted(s, pixel);
#endif
}

// The hook comes last, so that its syntax errors are not reported in the engine's code.
#include "material.glsl"
