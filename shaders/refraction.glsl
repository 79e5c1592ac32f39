#include "depth.glsl"

uniform sampler2D opaqueColour; // the main view, before anything transparent was drawn

// refracted returns how much the light behind a surface changes as the surface displaces it. Adding that difference, and
// not replacing the light, keeps the transparent things that lie between.
vec3 refracted(Surface s) {
    vec3 view = normalize(place - eye);
    vec4 clip = toClip * vec4(place - grain.z * (s.normal - view * dot(s.normal, view)), 1.0);
    vec2 size = vec2(textureSize(opaqueColour, 0));
    vec2 displaced = clamp((clip.xy / clip.w * 0.5 + 0.5) * size, vec2(0.5), size - 0.5);
    vec3 change = textureLod(opaqueColour, displaced / size, 0.0).rgb - texelFetch(opaqueColour, ivec2(gl_FragCoord.xy), 0).rgb;
    return opaqueDistance(ivec2(displaced)) > clip.w - 0.02 ? change : vec3(0.0); // What stands in front is not refracted.
}
