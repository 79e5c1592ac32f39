#include "cascade.glsl"

uniform sampler2DArrayShadow shadowMap;

in vec3 inCascades[QUALITY + 1];

// shadowPCF is percentage-closer filtering over four by four texels. Each fetch compares four of them, and is placed and
// weighted so that together they make a tent kernel (Castaño).
float shadowPCF(vec3 at, float cascade) {
    float size = float(textureSize(shadowMap, 0).x);
    vec2 texel = at.xy * size + 0.5, corner = floor(texel), within = texel - corner;
    vec2 lowWeight = 3.0 - 2.0 * within, highWeight = 1.0 + 2.0 * within;
    vec2 low = (corner - 1.5 + (2.0 - within) / lowWeight) / size, high = (corner + 0.5 + within / highWeight) / size;
    vec2 lowRow = vec2(texture(shadowMap, vec4(low, cascade, at.z)), texture(shadowMap, vec4(high.x, low.y, cascade, at.z)));
    vec2 highRow = vec2(texture(shadowMap, vec4(low.x, high.y, cascade, at.z)), texture(shadowMap, vec4(high, cascade, at.z)));
    return dot(lowRow * lowWeight.y + highRow * highWeight.y, vec2(lowWeight.x, highWeight.x)) / 16.0;
}

// sunshine returns the sun's visibility at this pixel, from the cascaded shadow maps.
float sunshine(float openness) {
    // At the edge of a cascade, pixels are dithered between it and the next, so that no seam shows.
    float pick = 0.01 + 0.98 * fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
    vec4 chosen = vec4(inCascades[QUALITY], QUALITY); // w is the cascade
    for (int nearer = QUALITY - 1; nearer >= 0; nearer--) {
        chosen = beyond(inCascades[nearer]) < pick ? vec4(inCascades[nearer], nearer) : chosen;
    }
    return mix(shadowPCF(chosen.xyz, chosen.w), likelySunshine(openness), chosen.w == float(QUALITY) ? beyond(chosen.xyz) : 0.0);
}
