uniform sampler2D opaqueDepth; // the main view's depth buffer, before anything transparent was drawn

// opaqueDistance returns how many metres ahead of the eye the opaque world lies, at a pixel.
float opaqueDistance(ivec2 at) {
    return 1.0 / (texelFetch(opaqueDepth, at, 0).r * depthChart.x + depthChart.y);
}
