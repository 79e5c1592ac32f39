// The fracture surfaces of glass, on the meshes that the glass plugin builds.
//
// On an edge, uv.x is metres along it, and is negative in a crack between two pieces. The facet lies between -1 and 1 of
// uv.y. Around an impact, uv is the offset from it as a share of the damage's radius, with CRUSHED added to uv.y.
const float CRUSHED = 256.0;

// wave is a smooth wave from -1 to 1 with a period of 1, and is cheaper than a sine.
vec4 wave(vec4 x) {
    vec4 t = abs(fract(x) * 2.0 - 1.0);
    return t * t * (6.0 - 4.0 * t) - 1.0;
}

// band returns the share of a pixel that lies within a distance of zero.
float band(float x, float within, float pixel) {
    return clamp((min(x + 0.5 * pixel, within) - max(x - 0.5 * pixel, -within)) / pixel, 0.0, 1.0);
}

// facet returns the colour and opacity of an edge. Light inside the glass is totally reflected by a crack, so the crack is
// a mirror: bright where it shows the sky or the sun, dark green where it shows the length of the glass, and else clear.
vec4 facet(Surface s, vec2 pixel) {
    const vec4 ripplesPerMetre = vec4(0.37, 1.1, 4.3, 23.0);
    vec4 ripples = wave(s.uv.x * ripplesPerMetre) * clamp(1.5 - 4.0 * pixel.x * ripplesPerMetre, 0.0, 1.0);
    vec3 twist = 0.11 * ripples.xyx + 0.05 * ripples.yxz + 0.018 * ripples.zwy;
    vec3 way = reflect(normalize(s.place - eye), normalize(s.normal + twist));
    float seen = 0.75 * wave(vec4(dot(way, vec3(0.7, 0.9, 0.5)))).x + 0.5 * way.y;
    float bright = smoothstep(-0.05, 0.55, seen), dark = smoothstep(0.1, 0.6, -seen);
    float glint = smoothstep(0.86, 1.0, abs(dot(way, sun)));
    float open = step(0.0, s.uv.x);

    vec3 colour = mix(s.colour * mix(1.1, 0.3, dark), 1.1 + 2.0 * s.colour, bright * (1.0 - 0.45 * open * (1.0 - bright)));
    float opacity = max(max(bright, glint), max(0.9 * dark, 0.35 + 0.5 * open));
    float width = 0.95 + dot(ripples, vec4(0.2, 0.2, 0.12, 0.06)) * (1.0 - 0.7 * open);
    return vec4(colour + 9.0 * glint * glint, opacity * band(s.uv.y, width, pixel.y));
}

// crushed returns the colour and opacity of the glass around an impact: powder at the rim, then short rings, and hairline
// cracks that run outward.
vec4 crushed(Surface s, float pixel) {
    const float rays = 84.0, rings = 15.0;
    vec2 at = s.uv - vec2(0.0, CRUSHED);
    float radius = length(at) + 1e-3, turn = atan(at.y, at.x) * (rays / 6.2831853);
    vec4 random = fract(floor(turn) * floor(turn) * vec4(0.1373, 0.3571, 0.7193, 0.0917) + floor(turn) * vec4(0.618, 0.414, 0.732, 0.236));

    float taper = clamp(1.0 - radius / (0.42 + 0.58 * random.x * random.z), 0.0, 1.0);
    float ray = band(fract(turn) - 0.3 - 0.4 * random.y, 0.4 * taper, pixel * rays / (6.2831853 * radius));
    float arc = radius * rings + random.z + (random.w - 0.5) * fract(turn);
    float ring = band(fract(arc) - 0.5, 0.9 * max(0.5 + 0.14 * random.w - radius, 0.0), pixel * rings);
    vec4 grains = wave(at.xyxy * vec4(23.0, 29.0, 41.0, 37.0) + at.yxyx * vec4(11.0, -7.0, -19.0, 17.0) + random);
    float grain = (grains.x * grains.y + grains.z * grains.w) * clamp(1.5 - 60.0 * pixel, 0.0, 1.0);
    float powder = 1.0 - smoothstep(0.3, 0.5, radius + 0.04 * grain - 0.06 * random.z);
    float opacity = 1.0 - (1.0 - 0.7 * powder) * (1.0 - 0.85 * ray) * (1.0 - 0.7 * ring);
    return vec4(s.colour * (0.6 + 0.45 * random.y + 0.3 * ray), opacity);
}

void material(inout Surface s) {
    vec2 pixel = vec2(length(vec2(dFdx(s.uv.x), dFdy(s.uv.x))), length(vec2(dFdx(s.uv.y), dFdy(s.uv.y)))) + 1e-5;
    vec4 glass = s.uv.y > 0.5 * CRUSHED ? crushed(s, 0.5 * (pixel.x + pixel.y)) : facet(s, pixel);
    s.colour = glass.rgb;
    s.transparency = 1.0 - glass.a;
}
