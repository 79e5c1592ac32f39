#include "frame.glsl"
#include "daylight.glsl"
#include "tonemap.glsl"

uniform sampler2D pattern; // red is the thickness of cloud

in vec3 ray;

out vec4 pixel;

// stars puts one in some of the cells of a grid around the eye.
float stars(vec3 way) {
    vec3 cell = floor(way * 90.0), chance = fract(cell * vec3(0.1031, 0.1030, 0.0973));
    chance += dot(chance, chance.yxz + 33.33);
    chance = fract((chance.xxy + chance.yxx) * chance.zyx);
    vec3 off = way * 90.0 - cell - 0.3 - 0.4 * chance;
    return max(1.0 - 22.0 * dot(off, off), 0.0) * max(chance.x * chance.y - 0.45, 0.0) * 3.0;
}

void main() {
    vec3 way = normalize(ray);
    float offSun = 1.0 - dot(way, sun), up = clamp(way.y * 7.0, 0.0, 1.0);
    vec2 overhead = way.xz / (abs(way.y) + 0.18) * 0.13 + cloudDrift * vec2(0.0016, 0.0007);
    float thickness = texture(pattern, overhead).r;
#if QUALITY == 0
    float shaded = smoothstep(0.62, 0.9, thickness);
#else
    // Wisps drift across the banks, and cloud that lies toward the sun casts its shade.
    float wisps = 0.13 * (texture(pattern, overhead * 4.3 - cloudDrift * 0.003).r - 0.5);
    float shaded = smoothstep(0.5, 0.88, 0.6 * wisps + texture(pattern, overhead + 0.009 * sun.xz).r);
    thickness += wisps;
#endif
    float cover = smoothstep(0.53, 0.74, thickness) * up;
    vec3 lit = horizon * 0.55 + (0.42 - 0.36 * night) * sunlight + sunGlow * (0.25 + 0.12 / (offSun + 0.1));
    vec3 cloud = mix(lit, 0.45 * horizon + 0.9 * skylight * (1.0 - 0.8 * night), shaded);

    float disc = (1.0 - smoothstep(0.00026, 0.00034, offSun)) * mix(14.0, 9.0, night) + mix(0.0016, 0.0004, night) / (offSun + 0.0012);
    vec3 light = sky(way) + (STARRY == 1 ? night * up * stars(way) : 0.0) + (sunlight + sunGlow) * disc * discs * step(-0.01, way.y);
    pixel = vec4(outputColour(mix(light, cloud, cover * 0.94) * exposure), 1.0);
}
