uniform sampler2D pattern;
uniform vec4 values; // xy is the sample offset, z the threshold, and w the output's weight

in vec2 uv;

out vec4 pixel;

vec3 bright(vec2 offset) {
    vec3 light = texture(pattern, uv + offset * values.xy).rgb;
    float peak = max(max(light.r, light.g), light.b);
    return light * (clamp(peak - values.z, 0.0, 12.0) / (peak + 1e-4));
}

// One step of Bjørge's dual filter, down the pyramid or up it.
void main() {
    vec3 corners = bright(vec2(-1.0, -1.0)) + bright(vec2(1.0, -1.0)) + bright(vec2(-1.0, 1.0)) + bright(vec2(1.0, 1.0));
    pixel = vec4((bright(vec2(0.0)) * 2.0 + corners) * (values.w / 6.0), 0.0);
}
