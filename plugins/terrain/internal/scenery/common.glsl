// These uniforms and functions are prepended to each of the terrain's shaders.
uniform vec4 terrainValues[4];
uniform sampler2D terrainMap; // the normal's X and Z, the trail's mask, and ambient occlusion
uniform sampler2D noiseMap;   // broad patches, fine grain, and the slopes of crags

#define terrainMapTransform terrainValues[0] // the scale and offset to terrainMap's texture coordinates
#define terrainBounds terrainValues[1] // its corner, and one over twice its size
#define waterLevel terrainValues[2].x
#define snowline terrainValues[2].y
#define terrainTexelSize terrainValues[2].z
#define grassFalloff terrainValues[3].w

const float openSky = 1.45;    // sunlit slopes add to the light in the shade
const float patchSize = 310.0; // metres after which the meadow's colours repeat

// lodDistance returns the distance that selects the level of detail.
float lodDistance(vec3 position) {
    return distance(vec3(position.x, 0.0, position.z), terrainValues[3].xyz);
}

// mirroredRepeat runs from -1 to 1 over the land's mirror image and the land, and then repeats.
vec2 mirroredRepeat(vec3 position) {
    return 2.0 * fract((position.xz - terrainBounds.xy) * terrainBounds.zw + 0.5) - 1.0;
}

vec2 terrainUV(vec3 position) {
    return abs(mirroredRepeat(position)) * terrainMapTransform.xy + terrainMapTransform.zw;
}

vec3 terrainNormal(vec4 terrainTexel, vec3 position) {
    vec2 slope = (terrainTexel.xy * 2.0 - 1.0) * (2.0 * step(0.0, mirroredRepeat(position)) - 1.0);
    return vec3(slope.x, sqrt(max(1.0 - dot(slope, slope), 0.01)), slope.y);
}

// insideLightGrid is 1 within the light grid. Outside, clamping would smear its edge out to the horizon.
float insideLightGrid(vec3 position) {
    vec2 uv = ((position - airOrigin) * airScale).xz;
    return QUALITY > 0 && uv == clamp(uv, 0.0, 1.0) ? 1.0 : 0.0;
}

// windStrength returns the wind, from -1 to 1, as two travelling sine waves.
float windStrength(vec3 position) {
    return 0.65 * sin(dot(position.xz, vec2(0.21, 0.13)) - 1.7 * seconds) + 0.35 * sin(dot(position.xz, vec2(0.5, -0.9)) - 3.1 * seconds);
}

vec3 grassColour(float patches, float height) {
    vec3 green = mix(vec3(0.08, 0.22, 0.06), vec3(0.2, 0.3, 0.075), smoothstep(0.25, 0.8, patches));
    return mix(green, vec3(0.2, 0.22, 0.1), 0.8 * smoothstep(0.45, 1.0, (height - waterLevel) / max(snowline - waterLevel, 1.0)));
}

// rockWeight returns how much bare rock shows. The noise, which is centred on 0, breaks up the edges.
float rockWeight(float height, float up, float edgeNoise) {
    float alpine = smoothstep(0.6, 1.05, (height - waterLevel) / max(snowline - waterLevel, 1.0));
    return smoothstep(0.0, 0.018, 0.76 + 0.2 * alpine - up + 0.12 * edgeNoise);
}

// groundColour returns the colour of the ground, from its height and slope.
vec3 groundColour(vec3 position, vec4 terrainTexel, float patches, float edgeNoise) {
    float up = terrainNormal(terrainTexel, position).y;
    float depth = waterLevel - position.y;
    vec3 rock = mix(vec3(0.11, 0.125, 0.145), vec3(0.25, 0.245, 0.22), clamp(0.1 + 0.5 * edgeNoise + 0.8 * patches, 0.0, 1.0));
    vec3 colour = grassColour(patches, position.y) * (1.0 + 0.3 * edgeNoise);
    colour = mix(colour, vec3(0.44, 0.33, 0.19), smoothstep(0.25, 0.6, terrainTexel.z * (1.0 + 0.9 * edgeNoise)));
    colour = mix(colour, vec3(0.68, 0.58, 0.38), smoothstep(-1.3, -0.8, depth + 1.2 * edgeNoise));
    colour = mix(colour, rock, rockWeight(position.y, up, edgeNoise));
    float snow = smoothstep(0.0, 3.0, position.y - snowline + 22.0 * edgeNoise + 40.0 * (0.88 - terrainTexel.w)) * smoothstep(0.6, 0.64, up + 0.2 * edgeNoise + 0.0012 * (position.y - snowline));
    return mix(colour * terrainTexel.w * 1.12, vec3(0.86, 0.89, 0.94), snow);
}

// underwaterTint turns the ground below the water level to turquoise, and then to deep blue.
vec3 underwaterTint(vec3 colour, float height) {
    float depth = max(waterLevel - height, 0.0);
    return mix(colour * mix(vec3(1.0), vec3(0.3, 0.8, 0.95), min(depth * 1.5, 1.0)), vec3(0.01, 0.11, 0.2), depth / (depth + 1.6));
}
