in vec2 offset;
in vec4 colour;

out vec4 pixel;

// A glow covers what is behind it instead of adding to it, or it would vanish against the white city.
void main() {
    float inner = max(1.0 - length(offset), 0.0);
    float core = smoothstep(0.66, 0.9, inner);
    pixel = vec4(mix(colour.rgb, vec3(1.0, 0.98, 0.92), core), colour.a * min(inner * inner * 3.2, 1.0));
}
