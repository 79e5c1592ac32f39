uniform sampler2D mirror0, mirror1;
// There are five for each mirror: its plane; the rows that project a point to its view's u, v and w; and that view's greatest u and v.
uniform vec4 mirrors[10];

vec2 projectInMirror(int first, vec3 position) {
    vec4 p = vec4(position, 1.0);
    return vec2(dot(mirrors[first + 1], p), dot(mirrors[first + 2], p)) / dot(mirrors[first + 3], p);
}

vec3 applyPlanarReflection(vec3 light, sampler2D reflection, int first, vec3 position, vec3 direction) {
    const float coplanar = 0.02, imageDistance = 1.5; // metres
    vec4 plane = mirrors[first];
    vec2 limit = mirrors[first + 4].xy, point = projectInMirror(first, position);
    bool covered = abs(dot(plane, vec4(position, 1.0))) < coplanar && all(greaterThan(vec4(point, limit), vec4(0.0, 0.0, point)));

    // A tilted surface, such as a cracked piece, shifts the image. Along the plane, a flat one would leave the ray as it is.
    vec3 shift = imageDistance * (direction - normalize(position - eye));
    point = projectInMirror(first, position + shift - plane.xyz * dot(shift, plane.xyz));
    limit -= 0.5 / vec2(textureSize(reflection, 0));
    point = limit - abs(limit - abs(point)); // It is folded back into the view.
    return covered ? textureLod(reflection, point, 0.0).rgb : light;
}

vec3 environment(vec3 position, vec3 direction, float roughness) {
    vec3 light = applyFloorReflection(probeLight(position, direction, roughness), position, direction, roughness);
#if QUALITY == 2
    light = applyPlanarReflection(applyPlanarReflection(light, mirror0, 0, position, direction), mirror1, 5, position, direction);
#endif
    return light;
}
