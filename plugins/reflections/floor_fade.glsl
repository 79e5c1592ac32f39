uniform sampler2D movingColour, movingDepth;

// paint fades what moves by its height over the floor, and encodes it in eight bits, premultiplied by alpha. The values give
// the rise of a pixel's ray from its coordinates and 1, and then the eye's height.
vec4 paint(vec2 uv, vec3 direction) {
    const float fadeHeight = 4.0, range = 8.0; // metres; and the brightest light that is kept
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec4 colour = texelFetch(movingColour, texel, 0);
    float slope = 8.0 * texelFetch(movingDepth, texel, 0).r; // scene.View.Clip explains this.
    float height = values.w * slope / max(dot(values.xyz, vec3(gl_FragCoord.xy, 1.0)) - slope, 1e-6);
    colour *= 1.0 - colour.a * smoothstep(0.0, fadeHeight, height); // Particles have neither alpha nor depth, and stay.
    return vec4(sqrt(colour.rgb / range), colour.a);
}
