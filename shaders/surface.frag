#include "frame.glsl"
#include "daylight.glsl"
#include "develop.glsl"
#include "shadow.glsl"

uniform sampler2D pattern;
uniform sampler2D normalMap;
uniform sampler2D bakedAmbient;
uniform sampler2D bakedLamps;
uniform vec4 finish; // roughness, metal, glow, clearness
uniform vec2 grain;  // polish, bump

in vec3 place;
in vec3 outward;
in vec2 uv;
flat in vec4 paint;
#if CHARTED
in vec2 inChart;
#else
in vec4 inAir;
flat in vec4 flash;
#endif

out vec4 pixel;

// Surface is one point of a material, before it is lit.
struct Surface {
    vec3 place;
    vec2 uv;
    vec4 texel;
    vec3 normal;
    vec3 colour;
    vec3 emitted;
    float roughness;
    float metal;
    float transparency;
};

vec3 bareEnvironment(vec3 way, float roughness) {
    return mix(mix(1.6 * groundlight, sky(way), clamp(way.y * 9.0 + 0.8, 0.0, 1.0)), 1.3 * ambient(way), roughness);
}

#include "environment.glsl"

// bumped bends a normal by the normal map, in the frame that the screen's derivatives give (Schüler).
vec3 bumped(vec3 normal) {
    vec3 acrossY = cross(dFdy(place), normal), acrossX = cross(normal, dFdx(place));
    vec3 alongU = acrossY * dFdx(uv.x) + acrossX * dFdy(uv.x), alongV = acrossY * dFdx(uv.y) + acrossX * dFdy(uv.y);
    vec2 slope = (texture(normalMap, uv).xy * 2.0 - 1.0) * grain.y;
    return normal + (alongU * slope.x + alongV * slope.y) * inversesqrt(max(dot(alongU, alongU), dot(alongV, alongV)) + 1e-30);
}

vec3 pointLight(vec3 normal) {
    vec3 light = vec3(0.0);
    // A software renderer spends ten times as long on a loop that it cannot unroll.
    for (int i = 0; i < (QUALITY == 0 ? 2 : lightCount); i++) {
        vec3 to = lightPlaces[i].xyz - place;
        float squared = dot(to, to) + 1e-4;
        float reach = max(1.0 - squared * lightPlaces[i].w, 0.0);
        light += lightColours[i].rgb * (reach * reach * max(dot(normal, to) * inversesqrt(squared), 0.0));
    }
    return light;
}

// highlight is the sun's GGX lobe, with Kelemen's stand-in for its shadowing.
float highlight(vec3 normal, vec3 view, float roughness) {
    vec3 between = sun - view;
    float squared = dot(between, between) + 1e-4, facing = dot(normal, between);
    float width = roughness * roughness + 0.012;
    width *= width;
    float spread = facing * facing / squared * (width - 1.0) + 1.0;
    return min(width / (spread * spread * max(squared, 0.3)), 60.0);
}

void material(inout Surface s);

Surface surface(vec3 normal) {
    vec4 texel = vec4(1.0);
#if TEXTURED
    texel = texture(pattern, uv);
#endif
#if BUMPED
    normal = bumped(normal);
#endif
    vec3 colour = texel.rgb * texel.rgb * paint.rgb;
    Surface s = Surface(place, uv, texel, normal, colour, colour * (finish.z + paint.a), finish.x * texel.a, finish.y, finish.w);
    material(s);
    s.normal = normalize(s.normal);
    return s;
}

void main() {
    vec3 flatNormal = normalize(outward);
    Surface s = surface(flatNormal);
    float away = length(place - eye);
    vec3 view = (place - eye) / away;

#if CHARTED && QUALITY == 0
    vec4 baked = texture(bakedLamps, inChart);
    baked *= baked;
    vec3 shade = ambient(s.normal) * baked.a + baked.rgb * (4.0 * lamps);
    const float exposed = 1.0;
#elif CHARTED
    vec4 open = texture(bakedAmbient, inChart); // a is the part that nearby things leave
    vec3 lamplight = texture(bakedLamps, inChart).rgb;
    vec3 shade = ambient(s.normal) * open.rgb * open.rgb + lamplight * lamplight * (4.0 * lamps);
    float exposed = open.a;
#else
    vec3 shade = ambient(s.normal) * inAir.a + inAir.rgb * (lamps * (0.8 + 0.3 * s.normal.y));
    const float exposed = 1.0;
#endif
    vec3 sunOn = sunlight * (sunshine(place, flatNormal) * max(dot(s.normal, sun), 0.0));
    vec3 falling = shade + sunOn + pointLight(s.normal) / exposure;

#if SHINY
    // Schlick's Fresnel term, which rises less far on a rough surface.
    float gloss = 1.0 - s.roughness, grazing = 1.0 - min(abs(dot(view, s.normal)), 1.0);
    float squared = grazing * grazing;
    vec3 headOn = mix(vec3(max(0.04, grain.x * gloss * gloss)), s.colour, s.metal);
    vec3 reflectance = headOn + max(gloss * gloss - headOn, 0.0) * (squared * squared * grazing);
    vec3 reflected = environment(place, reflect(view, s.normal), s.roughness) * exposed + sunOn * highlight(s.normal, view, s.roughness);
#else
    const vec3 reflectance = vec3(0.0), reflected = vec3(0.0);
#endif

    // What glows hides what is behind it.
    float body = 1.0 - s.transparency * max(1.0 - 1.6 * paint.a, 0.0);
    vec3 light = s.colour * (1.0 - reflectance) * falling * (SHINY == 1 ? (1.0 - s.metal) * body : body) + reflectance * reflected;
    float cover = mix(body, 1.0, reflectance.g);
    light = light * (exposure / cover) + s.emitted;

    float hazy = away * haze;
    vec3 distant = QUALITY == 0 ? horizon + 0.1 * sunGlow : sky(vec3(view.x, 0.0, view.z));
    light = mix(light, distant * (0.9 * exposure), hazy / (1.0 + hazy));
#if !CHARTED
    light = mix(light, 2.0 * flash.rgb, flash.a);
#endif
    pixel = vec4(written(light), cover);
}

// Last, so that a slip in it cannot be blamed on what follows.
#include "material.glsl"
