// The vertex attributes other than position, and the material's vertex uniforms. A Shape hook may use the vertex shaders'
// names, so renaming any of them can break a plugin.
#include "srgb.glsl"

uniform float repeats; // texture repeats per metre
uniform vec3 tint;

layout(location = 1) in vec3 facing;
layout(location = 2) in vec2 metres;
layout(location = 3) in vec4 paintABGR;
layout(location = 4) in float paintGlow;
layout(location = 7) in vec2 chart;

// Vertex is a mesh's vertex in world space, before it is lit.
struct Vertex {
    vec3 place;
    vec3 normal;
    vec2 uv;
    vec3 colour;
    vec3 lamplight;
    float openness;
};

void shape(inout Vertex v);

Vertex vertex() {
    mat3x4 toWorld = placing();
    vec3 place = vec4(at, 1.0) * toWorld, normal = normalize(vec4(facing, 0.0) * toWorld);
    vec4 baked = bakedAir(place + 0.3 * normal);
    Vertex v = Vertex(place, normal, metres, fromSRGB(paintABGR.wzy) * tint, baked.rgb, baked.a);
    shape(v);
    return v;
}
