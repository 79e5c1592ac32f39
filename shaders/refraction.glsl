#include "depth.glsl"

uniform sampler2D opaqueColour; // the main view, before anything transparent was drawn

// refracted returns a surface's colour and opacity, changed so that blending displaces what lies behind it. Where that
// changes little, it adds the difference, which keeps the transparent things that lie between. Where it changes much, it
// replaces the light, because each further layer of glass would add the difference again, and leave a negative image.
vec4 refracted(Surface s, vec4 plain) {
    vec3 view = normalize(place - eye);
    vec4 clip = toClip * vec4(place - grain.z * (s.normal - view * dot(s.normal, view)), 1.0);
    vec2 size = vec2(textureSize(opaqueColour, 0));
    vec2 displaced = clamp((clip.xy / clip.w * 0.5 + 0.5) * size, vec2(0.5), size - 0.5);
    vec3 behind = texelFetch(opaqueColour, ivec2(gl_FragCoord.xy), 0).rgb;
    bool inFront = opaqueDistance(ivec2(displaced)) <= clip.w - 0.02; // What stands in front is not refracted.
    vec3 wanted = inFront ? behind : textureLod(opaqueColour, displaced / size, 0.0).rgb;

    vec3 ratios = (min(wanted, behind) + 0.01) / (max(wanted, behind) + 0.01);
    float likeness = min(ratios.r, min(ratios.g, ratios.b));
    float kept = likeness * likeness * likeness, through = 1.0 - plain.a;
    float opacity = max(1.0 - through * kept, 0.01);
    return vec4((plain.rgb * plain.a + through * (wanted - kept * behind)) / opacity, opacity);
}
