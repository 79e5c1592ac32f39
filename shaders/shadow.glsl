#include "cascade.glsl"

uniform sampler2DArrayShadow shadowMap;

// shadowPCF is percentage-closer filtering with a tent kernel: each fetch compares four texels.
float shadowPCF(vec3 at, int cascade) {
    float lit = 0.0, texel = 1.0 / float(textureSize(shadowMap, 0).x);
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            lit += texture(shadowMap, vec4(at.xy + vec2(x, y) * texel, cascade, at.z));
        }
    }
    return lit / 9.0;
}

// sunshine returns the sun's visibility at a point, from the cascaded shadow maps.
float sunshine(vec3 place, vec3 normal, float openness) {
    vec3 at = inCascade(0, place, normal);
    // At the edge of a cascade, pixels are dithered between it and the next, so that no seam shows.
    float pick = 0.01 + 0.98 * fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
    int cascade = 0;
    for (int next = 1; next <= QUALITY; next++) {
        if (beyond(at) > pick) {
            cascade = next;
            at = inCascade(next, place, normal);
        }
    }
    return mix(shadowPCF(at, cascade), likelySunshine(openness), cascade == QUALITY ? beyond(at) : 0.0);
}
