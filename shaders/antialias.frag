uniform sampler2D pattern; // the tone mapped picture, with its luma in alpha

in vec2 uv;

out vec4 pixel;

const float minContrast = 0.08;  // of luma; a fainter edge is left alone
const float maxSearch = 24.0;    // texels along an edge

float lumaAt(ivec2 at, ivec2 last) {
    return texelFetch(pattern, clamp(at, ivec2(0), last), 0).a;
}

// Morphological anti-aliasing, after Lottes's FXAA. It finds the edge on which a pixel lies, searches along it for its
// two ends, and blends across it by how near the step is.
void main() {
    ivec2 size = textureSize(pattern, 0), last = size - 1, at = ivec2(uv * vec2(size));
    vec2 texel = 1.0 / vec2(size);
    float middle = lumaAt(at, last);
    vec2 before = vec2(lumaAt(at - ivec2(1, 0), last), lumaAt(at - ivec2(0, 1), last)) - middle;
    vec2 after = vec2(lumaAt(at + ivec2(1, 0), last), lumaAt(at + ivec2(0, 1), last)) - middle;

    vec2 contrasts = max(abs(before), abs(after)), curvature = abs(before + after);
    vec2 across = curvature.x + contrasts.x > curvature.y + contrasts.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
    vec2 along = across.yx * texel;
    float toBefore = dot(before, across), toAfter = dot(after, across);
    float rise = abs(toAfter) > abs(toBefore) ? toAfter : toBefore;
    across *= abs(toAfter) > abs(toBefore) ? texel : -texel;
    bool onEdge = abs(rise) > minContrast;

    // Each fetch lies on the edge and between two texels along it, so that it averages four.
    vec2 edge = uv + 0.5 * across, reach = vec2(-0.5), ends = vec2(0.0);
    bvec2 found = bvec2(!onEdge);
    do {
        reach += vec2(not(found)) * max(vec2(1.5), 0.5 * reach);
        vec2 lumas = vec2(textureLod(pattern, edge - reach.x * along, 0.0).a, textureLod(pattern, edge + reach.y * along, 0.0).a);
        ends = lumas - (middle + 0.5 * rise);
        found = greaterThan(max(abs(ends), reach - maxSearch), vec2(onEdge ? 0.25 * abs(rise) : -1.0));
    } while (!all(found));

    bool stepsIn = (reach.x < reach.y ? ends.x : ends.y) * rise > 0.0; // whether the other side steps over to this one
    float blend = stepsIn ? 0.5 - (min(reach.x, reach.y) - 0.5) / (reach.x + reach.y - 0.5) : 0.0;
    float isolated = abs(before.x + after.x + before.y + after.y) / (4.0 * abs(rise) + 1e-4); // as a single bright pixel is
    blend = max(blend, 0.3 * isolated * isolated);
    pixel = vec4(textureLod(pattern, uv + across * (onEdge ? blend : 0.0), 0.0).rgb, 1.0);
}
