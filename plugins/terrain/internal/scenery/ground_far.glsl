// Far off at low quality, each pixel spends its one texel on the lie of the land in place of a grain.
void material(inout Surface s) {
    vec4 here = texture(lay, onLay(s.place), -0.5);
    s.normal = normalOf(here, s.place);
    s.colour = drowned(cover(s.place, here, s.uv.x, s.uv.y), s.place.y);
}
