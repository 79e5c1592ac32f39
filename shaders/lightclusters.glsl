uniform highp usampler2D lightClusters; // a grid over the ground, with a bit in each cell for each light that reaches it

// addPointLights adds the point lights of this pixel's cluster.
void addPointLights(inout Lighting lighting, Surface s) {
    ivec2 cell = ivec2(clamp(place.xz * clusterChart.xy + clusterChart.zw, 0.0, float(textureSize(lightClusters, 0).x - 1)));
    uint remaining = texelFetch(lightClusters, cell, 0).r;
    vec3 diffuse = vec3(0.0);
    // An empty cluster gets light 0, which does not reach it. A software renderer would run the body of a while loop once more.
    do {
        uint lowest = remaining & (~remaining + 1u);
        int i = max((floatBitsToInt(float(lowest)) >> 23) - 127, 0);
        vec3 light = pointLight(lightPlaces[i], lightColours[i].rgb, place, s.normal);
        diffuse += light;
        lighting.specular += light * pointSpecular(s, lightPlaces[i].xyz);
        remaining ^= lowest;
    } while (remaining != 0u);
    lighting.diffuse += saturateSoftly(diffuse);
}
