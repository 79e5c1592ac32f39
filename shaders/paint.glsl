// A plugin's shader for a pass takes the place of this file.
vec4 paint(vec2 uv, vec3 way) {
    return vec4(0.0);
}
