#include "frame.glsl"

uniform sampler2D sceneColourTexture;
uniform sampler2D sceneDepthTexture;
uniform vec2 sceneSize; // in pixels
uniform vec4 values;

in vec2 uv;
in vec3 ray;

out vec4 pixel;

// These two match far and viewModelDepth in the renderer.
const float skyDepth = 6000.0;
const float viewModelRange = 0.05;

// sceneColour returns the picture so far, in sRGB.
vec3 sceneColour(vec2 at) {
    return textureLod(sceneColourTexture, at, 0.0).rgb;
}

// sceneNearness returns one over the depth of a texel, less that of the sky. It is linear across the picture of a plane.
float sceneNearness(ivec2 texel) {
    float stored = texelFetch(sceneDepthTexture, clamp(texel, ivec2(0), textureSize(sceneDepthTexture, 0) - 1), 0).r;
    float behind = stored < viewModelRange ? (stored / viewModelRange - 1.0) * (1.0 - viewModelRange) : stored - 1.0;
    return behind * depthChart.x;
}

// sceneDepth returns how many metres ahead of the eye the opaque world lies, along the camera's axis.
float sceneDepth(vec2 at) {
    vec2 texel = at * vec2(textureSize(sceneDepthTexture, 0));
    float nearness = sceneNearness(ivec2(texel));
#if SCALED_INPUT
    // The depth has another size than the picture. Within a surface it is interpolated, or a slope would look like steps.
    ivec2 low = ivec2(floor(texel - 0.5));
    vec2 share = texel - 0.5 - vec2(low);
    vec2 left = vec2(sceneNearness(low), sceneNearness(low + ivec2(0, 1)));
    vec2 right = vec2(sceneNearness(low + ivec2(1, 0)), sceneNearness(low + 1));
    vec2 least = min(left, right), most = max(left, right), between = mix(left, right, share.x);
    nearness = max(most.x, most.y) < 1.1 * min(least.x, least.y) ? mix(between.x, between.y, share.y) : nearness;
#endif
    return nearness > 0.0 ? 1.0 / (nearness + 1.0 / skyDepth) : skyDepth;
}

// scenePlace returns the world position of what shows at a point of the picture.
vec3 scenePlace(vec2 at) {
    vec3 way = mat3(toRay) * vec3(2.0 * at - 1.0, 1.0), axis = normalize(cross(toRay[1].xyz, toRay[0].xyz));
    return eye + way * (sceneDepth(at) / dot(way, axis));
}

vec4 paint(vec2 uv, vec3 way);

void main() {
    vec4 painted = clamp(paint(uv, normalize(ray)), 0.0, 1.0);
    pixel = vec4(mix(sceneColour(uv), painted.rgb, painted.a), 1.0);
}

#include "paint.glsl"
