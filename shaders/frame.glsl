// What all that is drawn in one pass shares. It mirrors frameBlock in the renderer.
layout(std140) uniform Frame {
    mat4 toClip;
    mat4 toRay;        // from clip space to the direction in which the eye sees it
    mat4 toShadow[3];  // from the world to each cascade's unit cube
    vec3 shadowTexels; // in metres
    int lightCount;
    vec3 eye;
    float seconds;
    vec3 sun; // toward it, or by night toward the moon
    float exposure;
    vec3 sunlight;
    float night; // 0 to 1
    vec3 zenith;
    float lamps; // how much they count, beside the sky
    vec3 horizon;
    float haze; // a metre
    vec3 sunGlow;
    float discs; // 1 if the sun and the moon are drawn; a reflection gets them as highlights
    vec3 skylight;
    float cloudDrift;
    vec3 groundlight;
    vec3 airOrigin;
    vec3 airScale;
    vec4 reliefChart;     // scales and offsets X and Z
    vec4 lightPlaces[16]; // w is one over the range, squared
    vec4 lightColours[16];
};
