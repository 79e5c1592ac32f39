// Material evaluation and the BRDF, which simple.frag and surface.frag share.
#include "srgb.glsl"

uniform sampler2D pattern;
uniform vec4 finish; // roughness, metal, glow, transparency
uniform vec3 grain;  // polish, bump, refraction

in vec3 place;
centroid in vec3 outward; // This is the normal. Without centroid, MSAA would extrapolate it at edges.
in vec2 uv;
PER_FACE in vec4 paint;

// Surface is one point of a material, before it is lit.
struct Surface {
    vec3 place;
    vec2 uv;
    vec4 texel;
    vec3 normal;
    vec3 colour;
    vec3 emitted;
    float roughness;
    float metal;
    float transparency;
};

void material(inout Surface s);

Surface surface(vec3 normal) {
    vec4 texel = vec4(1.0);
#if TEXTURED
    texel = texture(pattern, uv);
#endif
    vec3 colour = fromSRGB(texel.rgb) * paint.rgb;
    Surface s = Surface(place, uv, texel, normal, colour, colour * (finish.z + paint.a), finish.x * texel.a, finish.y, finish.w);
    material(s);
    return s;
}

vec3 bareEnvironment(vec3 way, float roughness) {
    return mix(mix(1.6 * groundlight, sky(way), clamp(way.y * 9.0 + 0.8, 0.0, 1.0)), 1.3 * ambient(way), roughness);
}

#include "environment.glsl"

// fresnel is Schlick's approximation, with less grazing reflection on a rough surface.
vec3 fresnel(Surface s, vec3 view) {
    float gloss = 1.0 - s.roughness, grazing = 1.0 - min(abs(dot(view, s.normal)), 1.0);
    float squared = grazing * grazing;
    vec3 headOn = mix(vec3(max(0.04, grain.x * gloss * gloss)), s.colour, s.metal);
    return headOn + max(gloss * gloss - headOn, 0.0) * (squared * squared * grazing);
}

// specularLobe is GGX with Kelemen's approximation of the visibility term. A light's size widens it.
float specularLobe(Surface s, vec3 toLight, float lightSize) {
    vec3 between = toLight - normalize(place - eye);
    float squared = dot(between, between) + 1e-4, facing = dot(s.normal, between);
    float width = s.roughness * s.roughness + lightSize;
    width *= width;
    float spread = facing * facing / squared * (width - 1.0) + 1.0;
    return min(width / (spread * spread * max(squared, 0.3)), 60.0);
}

// pointSpecular is weaker than it would be in nature, so that a bolt's highlight is not mistaken for another bolt. On a
// floor it is a broad sheen, since a sharp one lies far below its light, and seems to belong to nothing.
float pointSpecular(Surface s, vec3 position) {
    float level = max(8.0 * s.normal.y - 7.0, 0.0);
    return 0.25 * specularLobe(s, normalize(position - place), 0.04 + 0.25 * level);
}

// Lighting is the light that arrives at a point.
struct Lighting {
    vec3 diffuse;    // from everything but the sun
    vec3 sunlit;     // from the sun, after shadows and N dot L
    vec3 specular;   // the highlights of point lights
    float occlusion; // ambient occlusion, which is 1 in the open and scales reflections
};

// shadeSurface returns the light that a point sends to the eye in rgb, and its opacity in a. A shiny one needs a unit normal.
vec4 shadeSurface(Surface s, Lighting lighting) {
    float body = 1.0 - s.transparency * max(1.0 - 1.6 * paint.a, 0.0); // Glowing parts are opaque.
    vec3 light = s.colour * (lighting.diffuse + lighting.sunlit);
#if SHINY
    vec3 view = normalize(place - eye), reflectance = fresnel(s, view);
    vec3 reflected = environment(place, reflect(view, s.normal), s.roughness) * (lighting.occlusion * exposure);
    reflected += lighting.sunlit * specularLobe(s, sun, 0.012) + lighting.specular;
    float cover = mix(body, 1.0, reflectance.g);
    return vec4(mix(light * ((1.0 - s.metal) * body), reflected, reflectance) / cover + s.emitted, cover);
#else
    return vec4(light + s.emitted, body);
#endif
}
