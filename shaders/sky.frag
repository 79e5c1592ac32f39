#include "frame.glsl"
#include "daylight.glsl"

uniform sampler2D pattern; // red is the thickness of cloud

in vec3 ray;

out vec4 pixel;

void main() {
    vec3 way = normalize(ray);
    vec2 overhead = way.xz / (abs(way.y) + 0.18) * 0.16 + seconds * vec2(0.0016, 0.0007);
    float thickness = texture(pattern, overhead).r;
    float cover = smoothstep(0.52, 0.78, thickness) * clamp(way.y * 7.0, 0.0, 1.0);
    vec3 cloud = mix(vec3(1.0) + 0.7 * sunlight, vec3(1.0, 1.1, 1.35), smoothstep(0.68, 0.95, thickness));

    float offSun = 1.0 - dot(way, sun);
    vec3 light = mix(sky(way), cloud, cover * 0.9) + sunlight * 0.0022 / (offSun + 0.0001);
    pixel = vec4(develop(light), 1.0);
}
