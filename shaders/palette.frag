uniform sampler2D pattern;
uniform sampler3D paletteTable;

in vec2 uv;

out vec4 pixel;

// This grades the finished picture through a 3D lookup table, whose first and last texels stand for 0 and 1.
void main() {
    float size = float(textureSize(paletteTable, 0).x);
    pixel = vec4(texture(paletteTable, (texture(pattern, uv).rgb * (size - 1.0) + 0.5) / size).rgb, 1.0);
}
