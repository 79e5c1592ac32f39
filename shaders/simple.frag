#include "frame.glsl"
#include "cascade.glsl"
#include "daylight.glsl"
#include "tonemap.glsl"
#include "lights.glsl"
#include "shading.glsl"

uniform sampler2DArrayShadow shadowMap;
uniform sampler2D bakedLamps;

in vec3 inShadow;
in vec4 shade;
#if LIGHTMAPPED
in vec3 inChart;
#else
in float openness;
PER_FACE in vec4 veil;
#endif
#if LIGHTMAPPED || SHINY
flat in vec4 nearLightPlaces[2];
flat in vec3 nearLightColours[2];
#endif

out vec4 pixel;

#if PER_VERTEX
void main() {
    pixel = paint;
}
#else
void main() {
    Surface s = surface(outward);
#if SHINY
    s.normal = normalize(s.normal);
#endif
#if LIGHTMAPPED
    vec4 baked = texture(bakedLamps, inChart.xy);
    baked *= baked;
    float openness = baked.a;
    vec3 indirect = shade.rgb * baked.a + baked.rgb * (4.0 * lamps * exposure);
    vec4 veil = vec4(distant(), 1.0) * min(inChart.z, 0.7);
#else
    vec3 indirect = shade.rgb;
#endif
    float sunshine = likelySunshine(openness);
#if !BEYOND_SHADOWS
    sunshine = mix(texture(shadowMap, vec4(inShadow.xy, 0.0, inShadow.z)), sunshine, beyond(inShadow));
#endif
#if SHAPED
    sunshine *= max(dot(s.normal, sun), 0.0);
#endif
    Lighting lighting = Lighting(indirect, sunlight * (shade.a * sunshine), vec3(0.0), 1.0);
#if LIGHTMAPPED || SHINY
    vec3 nearest = pointLight(nearLightPlaces[0], nearLightColours[0], place, outward);
    lighting.diffuse += saturateSoftly(nearest + pointLight(nearLightPlaces[1], nearLightColours[1], place, outward));
    lighting.specular = nearest * pointSpecular(s, nearLightPlaces[0].xyz);
#endif
    vec4 light = shadeSurface(s, lighting);
    pixel = vec4(outputColour(light.rgb * (1.0 - veil.a) + veil.rgb), light.a);
}
#endif

// The hook comes last, so that its syntax errors are not reported in the engine's code.
#include "material.glsl"
