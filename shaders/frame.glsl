// What all that is drawn in one pass shares. It mirrors frameBlock in the renderer.
layout(std140) uniform Frame {
    mat4 toClip;
    mat4 toShadow; // from the world to the shadow map's unit cube
    vec3 eye;
    float seconds;
    vec3 sun; // toward it
    float shadowTexel; // in metres
    vec3 sunlight;
    int lightCount;
    vec4 lightPlaces[8]; // w is one over the range, squared
    vec4 lightColours[8];
};
