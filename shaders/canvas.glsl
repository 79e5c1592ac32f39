in vec2 uv;
in vec4 colour;
in vec4 edges; // how far the pixel lies inside each of its quad's edges, in pixels, plus a half

out vec4 pixel;

// This is the share of the pixel that its quad covers, which anti-aliases slanted edges.
float coverage() {
    vec2 nearest = min(edges.xy, edges.zw);
    return clamp(min(nearest.x, nearest.y), 0.0, 1.0);
}
