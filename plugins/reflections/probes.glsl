// boxInfluence is 1 inside a probe's box, and fades within a metre or two outside it.
float boxInfluence(vec3 position, vec3 boxMin, vec3 boxMax) {
    vec3 outside = position - clamp(position, boxMin, boxMax);
    return 1.0 / (1.0 + 2.0 * dot(outside, outside));
}

// projectOnBox returns where a ray lies in a probe's octahedral maps. It is parallax-corrected by box projection, so that a
// wall shows where it really is.
vec2 projectOnBox(vec3 position, vec3 direction, vec3 centre, vec3 boxMin, vec3 boxMax, float correction) {
    // The box grows to hold the point, or a ray along its side would meet it at once or not at all.
    vec3 sides = mix(min(boxMin - position, -0.6), max(boxMax - position, 0.6), greaterThanEqual(direction, vec3(0.0)));
    vec3 exits = abs(sides) / (abs(direction) + 1e-9);
    vec3 corrected = normalize(position - centre + direction * min(min(exits.x, exits.y), exits.z));
    return toOctahedral(mix(direction, corrected, correction));
}

// fetchProbe reads one map of an atlas. The centres of a map's outermost texels lie on its seams, so it needs no border.
vec3 fetchProbe(sampler2D atlas, float columns, float column, float level, vec2 point) {
    const vec2 columnSize = vec2(baseSize + extraSize, 2.0 * baseSize + extraSize * (lastLevel + 1.0));
    vec3 tile = atlasTile(column, level);
    return textureLod(atlas, (tile.xy + 0.5 + point * (tile.z - 1.0)) / (columnSize * vec2(columns, 1.0)), 0.0).rgb;
}

#if QUALITY == 0
uniform sampler2D mergedProbe;
uniform vec4 mergedSite[3]; // its position, its box's minimum and its box's maximum

// sampleProbes takes one fetch, from the level that is nearest in roughness or a little rougher.
vec3 sampleProbes(vec3 position, vec3 direction, float roughness, float correction) {
    vec3 boxMin = mergedSite[1].xyz, boxMax = mergedSite[2].xyz;
    vec2 point = projectOnBox(position, direction, mergedSite[0].xyz, boxMin, boxMax, correction * boxInfluence(position, boxMin, boxMax));
    return fetchProbe(mergedProbe, 1.0, 0.0, floor(roughness * lastLevel + 0.6), point);
}
#else
uniform sampler2D probeAtlas;
uniform vec4 probeSites[10]; // a component for each probe: x, y and z of its position, box's minimum and box's maximum; its weight

// sampleProbes blends the probes by their nearness. A share of the greatest weight is taken from all, which is continuous
// and leaves most points with a single probe to fetch.
vec3 sampleProbes(vec3 position, vec3 direction, float roughness, float correction) {
    const float prunedShare = 0.4;
    mat3x4 centres = mat3x4(probeSites[0], probeSites[1], probeSites[2]);
    mat3x4 boxMins = mat3x4(probeSites[3], probeSites[4], probeSites[5]);
    mat3x4 boxMaxes = mat3x4(probeSites[6], probeSites[7], probeSites[8]);
    vec4 influences, weights;
    for (int i = 0; i < 4; i++) {
        vec3 offset = position - transpose(centres)[i];
        float falloff = 100.0 / (dot(offset, offset) + 9.0);
        influences[i] = boxInfluence(position, transpose(boxMins)[i], transpose(boxMaxes)[i]);
        weights[i] = (influences[i] + 0.02) * falloff * falloff;
    }
    weights *= probeSites[9];
    weights = max(weights - prunedShare * max(max(weights.x, weights.y), max(weights.z, weights.w)), 0.0);
    weights *= weights; // A probe then enters the blend without a crease.
    weights /= dot(weights, vec4(1.0)) + 1e-36;

    float level = min(floor(roughness * lastLevel), lastLevel - 1.0), between = roughness * lastLevel - level;
    vec3 sum = vec3(0.0);
    do {
        float column = weights.x > 0.0 ? 0.0 : weights.y > 0.0 ? 1.0 : weights.z > 0.0 ? 2.0 : 3.0;
        vec4 pick = vec4(equal(vec4(column), vec4(0.0, 1.0, 2.0, 3.0)));
        vec2 point = projectOnBox(position, direction, pick * centres, pick * boxMins, pick * boxMaxes, correction * dot(pick, influences));
        vec3 sharper = fetchProbe(probeAtlas, 4.0, column, level, point), rougher = fetchProbe(probeAtlas, 4.0, column, level + 1.0, point);
        sum += mix(sharper, rougher, between) * dot(pick, weights);
        weights -= weights * pick;
    } while (dot(weights, vec4(1.0)) > 0.0);
    return sum;
}
#endif

vec3 decodeProbe(vec3 encoded) {
    encoded *= encoded;
    return encoded / (1.02 - encoded);
}

// probeLight returns the light that the probes see along a ray.
vec3 probeLight(vec3 position, vec3 direction, float roughness) {
    roughness = clamp(roughness, 0.0, 1.0);
    return decodeProbe(sampleProbes(position, direction, roughness, 1.0 - 0.8 * roughness * roughness));
}
