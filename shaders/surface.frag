#include "frame.glsl"
#include "daylight.glsl"

uniform sampler2D pattern;
uniform sampler2DShadow shadowMap;
uniform vec3 tint;
uniform vec4 finish; // roughness, metal, glow, clearness
uniform vec4 flash;

in vec3 place;
in vec3 outward;
in vec2 uv;
flat in vec4 paint;
in vec3 inShadowMap;

out vec4 pixel;

const float hazePerMetre = 0.0013;

float sunshine() {
#if SOFT_SHADOWS
    vec2 texel = 1.0 / vec2(textureSize(shadowMap, 0));
    float lit = 0.25 * (texture(shadowMap, inShadowMap + vec3(texel * vec2(-0.9, -0.35), 0.0)) +
                        texture(shadowMap, inShadowMap + vec3(texel * vec2(0.35, -0.9), 0.0)) +
                        texture(shadowMap, inShadowMap + vec3(texel * vec2(0.9, 0.35), 0.0)) +
                        texture(shadowMap, inShadowMap + vec3(texel * vec2(-0.35, 0.9), 0.0)));
#else
    float lit = texture(shadowMap, inShadowMap);
#endif
    vec2 off = abs(inShadowMap.xy - 0.5);
    return max(lit, clamp(max(off.x, off.y) * 20.0 - 9.0, 0.0, 1.0)); // fading out at the map's edge
}

vec3 lamplight(vec3 normal) {
    vec3 light = vec3(0.0);
    for (int i = 0; i < lightCount; i++) {
        vec3 to = lightPlaces[i].xyz - place;
        float squared = dot(to, to) + 1e-4;
        float reach = max(1.0 - squared * lightPlaces[i].w, 0.0);
        light += lightColours[i].rgb * (reach * reach * max(dot(normal, to) * inversesqrt(squared), 0.0));
    }
    return light;
}

void main() {
    vec4 texel = texture(pattern, uv);
    vec3 colour = texel.rgb * texel.rgb * tint * paint.rgb;
    float roughness = finish.x * texel.a, metal = finish.y, gloss = (1.0 - roughness) * (1.0 - roughness);

    float distance = length(place - eye);
    vec3 view = (place - eye) / distance, normal = normalize(outward), mirrored = reflect(view, normal);
    vec3 sunOn = sunlight * (sunshine() * max(dot(normal, sun), 0.0));
    vec3 shade = ambient(normal);

    // Schlick's Fresnel term, and his quick stand-in for a Phong lobe.
    float grazing = 1.0 - abs(dot(view, normal));
    grazing *= grazing;
    vec3 reflectance = mix(vec3(0.02 + 0.2 * gloss * gloss), colour, metal);
    reflectance += (1.0 - reflectance) * (grazing * grazing * gloss * 0.8);
    float sharpness = 6.0 + 400.0 * gloss * gloss, toward = max(dot(mirrored, sun), 0.0);
    float glint = toward / (sharpness - sharpness * toward + toward);
    vec3 around = mix(shade * 1.3, mix(ground, sky(mirrored), clamp(mirrored.y * 9.0 + 0.8, 0.0, 1.0)), gloss);

    vec3 light = colour * (1.0 - metal) * (1.0 - reflectance) * (shade + sunOn);
    light += reflectance * (around + sunOn * (0.35 * roughness + glint * glint * (2.0 + 0.08 * sharpness)));
    light += colour * (lamplight(normal) + finish.z + paint.a);
    float hazy = distance * hazePerMetre;
    light = mix(light, horizon * 0.85, hazy / (1.0 + hazy));
    // Clear things hide more at a slant, where they glint, and where they glow.
    float through = finish.w * (1.0 - grazing) * max(1.0 - glint * glint * sunOn.r - 1.6 * paint.a, 0.0);
    pixel = vec4(mix(develop(light), flash.rgb, flash.a), 1.0 - through);
}
