// values.x is the opacity, and values.y is 1 if the grain may flicker.

const vec3 phosphor = vec3(0.32, 0.95, 0.42);
const float reach = 30.0; // metres that the goggles' own lamp lights

// outline is 1 where the depth breaks or folds. One over the depth is linear across a plane, so planes give 0.
float outline(vec2 uv, float depth) {
    vec3 texel = vec3(max(1.0, floor(sceneSize.y / 540.0)) / sceneSize, 0.0);
    float across = depth / sceneDepth(uv - texel.xz) + depth / sceneDepth(uv + texel.xz) - 2.0;
    float upward = depth / sceneDepth(uv - texel.zy) + depth / sceneDepth(uv + texel.zy) - 2.0;
    return smoothstep(0.02, 0.12, -across - upward);
}

float grain(vec2 cell) {
    vec2 wave = sin(cell * vec2(12.71, 31.17) + cell.yx * vec2(7.43, 1.93));
    return fract(4371.3 * wave.x + 2917.7 * wave.y) - 0.5;
}

vec4 paint(vec2 uv, vec3 way) {
    vec3 colour = sceneColour(uv);
    float depth = sceneDepth(uv);
    float lit = 1.0 - smoothstep(0.0, reach, depth);

    // The gain lifts the shadows most, so that what is already bright keeps its detail.
    float light = dot(colour, vec3(0.35, 0.45, 0.2)), gain = depth < skyDepth ? 2.2 + 1.3 * lit : 1.0;
    light = 0.88 * gain * light / (1.0 + (gain - 1.0) * light);
    light += 0.35 * outline(uv, depth) * (1.0 - smoothstep(reach, 3.0 * reach, depth));

    vec2 at = floor(uv * sceneSize);
    light += 0.07 * grain(at + floor(fract(seconds) * 24.0) * values.y * 17.0);
    light *= mod(at.y, 3.0) < 1.0 ? 0.9 : 1.0;
    light *= 1.0 - smoothstep(0.36, 0.74, distance(uv, vec2(0.5)));

    // Highlights go toward white. Red stays red, since it means danger.
    vec3 seen = phosphor * light + 0.6 * smoothstep(0.68, 1.05, light);
    float danger = smoothstep(0.35, 0.55, (colour.r - max(colour.g, colour.b)) / (colour.r + 0.1));
    return vec4(mix(seen, colour, danger), values.x);
}
