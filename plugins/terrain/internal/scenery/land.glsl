// What the landscape's shaders share. It comes before each of them.
uniform vec4 land[4];
uniform sampler2D lay;    // the normal's X and Z, the trail, and the light that folds and trees leave
uniform sampler2D mottle; // broad patches, fine grain, and the slopes of crags

#define layChart land[0]
#define landEdges land[1] // its corner, and one over twice its size
#define shore land[2].x
#define snowline land[2].y
#define layCell land[2].z
#define lush land[3].w

const float openSky = 1.45;    // sunlit slopes add to the light in the shade
const float patchSize = 310.0; // metres after which the meadow's colours repeat

// remoteness is the distance by which detail is chosen.
float remoteness(vec3 place) {
    return distance(vec3(place.x, 0.0, place.z), land[3].xyz);
}

// folded runs from -1 to 1 over the land's mirror image and the land, and then repeats.
vec2 folded(vec3 place) {
    return 2.0 * fract((place.xz - landEdges.xy) * landEdges.zw + 0.5) - 1.0;
}

vec2 onLay(vec3 place) {
    return abs(folded(place)) * layChart.xy + layChart.zw;
}

vec3 normalOf(vec4 here, vec3 place) {
    vec2 tilt = (here.xy * 2.0 - 1.0) * (2.0 * step(0.0, folded(place)) - 1.0);
    return vec3(tilt.x, sqrt(max(1.0 - dot(tilt, tilt), 0.01)), tilt.y);
}

// withinAir is 1 where the baked light was sampled. Beyond, it would be smeared out to the horizon.
float withinAir(vec3 place) {
    vec2 at = ((place - airOrigin) * airScale).xz;
    return QUALITY > 0 && at == clamp(at, 0.0, 1.0) ? 1.0 : 0.0;
}

// gust is the wind, from -1 to 1, as it rolls over the land.
float gust(vec3 place) {
    return 0.65 * sin(dot(place.xz, vec2(0.21, 0.13)) - 1.7 * seconds) + 0.35 * sin(dot(place.xz, vec2(0.5, -0.9)) - 3.1 * seconds);
}

vec3 meadow(float patches, float height) {
    vec3 green = mix(vec3(0.08, 0.22, 0.06), vec3(0.2, 0.3, 0.075), smoothstep(0.25, 0.8, patches));
    return mix(green, vec3(0.2, 0.22, 0.1), 0.8 * smoothstep(0.45, 1.0, (height - shore) / max(snowline - shore, 1.0)));
}

// stoniness is how much bare rock shows. Ragged is noise around 0.
float stoniness(float height, float up, float ragged) {
    float alpine = smoothstep(0.6, 1.05, (height - shore) / max(snowline - shore, 1.0));
    return smoothstep(0.0, 0.018, 0.76 + 0.2 * alpine - up + 0.12 * ragged);
}

// cover returns the colour of the ground, from its height and slope.
vec3 cover(vec3 place, vec4 here, float patches, float ragged) {
    float up = normalOf(here, place).y, depth = shore - place.y;
    vec3 rock = mix(vec3(0.11, 0.125, 0.145), vec3(0.25, 0.245, 0.22), clamp(0.1 + 0.5 * ragged + 0.8 * patches, 0.0, 1.0));
    vec3 colour = meadow(patches, place.y) * (1.0 + 0.3 * ragged);
    colour = mix(colour, vec3(0.44, 0.33, 0.19), smoothstep(0.25, 0.6, here.z * (1.0 + 0.9 * ragged)));
    colour = mix(colour, vec3(0.68, 0.58, 0.38), smoothstep(-1.3, -0.8, depth + 1.2 * ragged));
    colour = mix(colour, rock, stoniness(place.y, up, ragged));
    float snow = smoothstep(0.0, 3.0, place.y - snowline + 22.0 * ragged + 40.0 * (0.88 - here.w)) * smoothstep(0.6, 0.64, up + 0.2 * ragged + 0.0012 * (place.y - snowline));
    return mix(colour * here.w * 1.12, vec3(0.86, 0.89, 0.94), snow);
}

// drowned turns the ground below the shore to turquoise, and then to deep blue.
vec3 drowned(vec3 colour, float height) {
    float depth = max(shore - height, 0.0);
    return mix(colour * mix(vec3(1.0), vec3(0.3, 0.8, 0.95), min(depth * 1.5, 1.0)), vec3(0.01, 0.11, 0.2), depth / (depth + 1.6));
}
