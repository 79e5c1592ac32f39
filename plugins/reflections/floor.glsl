#if QUALITY == 2 && LIGHTMAPPED
uniform sampler2D floorReflection;
uniform vec4 floorRows[3]; // They project a point's x, z and 1 to the reflection's u, v and w. The first ends with the floor's height.

// applyFloorReflection lays the reflection of what moves over the light from the probes. It does so only in the main view,
// which is the one that has the sun's disc.
vec3 applyFloorReflection(vec3 light, vec3 position, vec3 direction, float roughness) {
    const float levelWithin = 0.06, range = 8.0; // as in floor.go and floor_fade.glsl
    vec3 p = vec3(position.xz, 1.0);
    vec4 moving = textureLod(floorReflection, vec2(dot(floorRows[0].xyz, p), dot(floorRows[1].xyz, p)) / dot(floorRows[2].xyz, p), 0.0);
    float share = clamp((0.35 - roughness) * 10.0, 0.0, 1.0);
    bool onFloor = abs(position.y - floorRows[0].w) < levelWithin && direction.y > 0.0 && discs > 0.0;
    return onFloor ? light * (1.0 - moving.a * share) + moving.rgb * moving.rgb * (range * share) : light;
}
#else
vec3 applyFloorReflection(vec3 light, vec3 position, vec3 direction, float roughness) {
    return light;
}
#endif
