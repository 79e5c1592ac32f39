// These uniforms are shared by all draw calls of a pass. The layout matches frameBlock in the renderer.
layout(std140) uniform Frame {
    mat4 toClip;
    mat4 toRay;        // from clip space to a view ray in the world
    mat4 toShadow[3];  // from the world to each cascade's unit cube
    vec3 shadowTexels; // in metres
    int lightCount;
    vec3 eye;
    float seconds;
    vec3 sun; // the direction toward the sun, or at night the moon
    float exposure;
    vec3 sunlight;
    float night; // 0 to 1
    vec3 zenith;
    float lamps; // the weight of baked lamp light, relative to the sky
    vec3 horizon;
    float haze; // fog density, per metre
    vec3 sunGlow;
    float discs; // 1 if the sun and the moon are drawn; a reflection gets them as highlights
    vec3 skylight;
    float cloudDrift;
    vec3 groundlight;
    vec3 airOrigin;
    vec3 airScale;
    vec4 reliefChart;     // the scale and offset from world X and Z to the relief's texture coordinates
    vec4 lightPlaces[16]; // w is one over the range, squared
    vec4 lightColours[16];
    vec4 clusterChart; // the scale and offset from world X and Z to a cell of the light clusters
    vec4 depthChart;   // the scale and offset from the main view's depth to one over the distance
};
