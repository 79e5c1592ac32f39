uniform sampler2D movingFaded;

// paint blurs the reflection, more along the line of sight than across it, as a rough floor does. Alpha has faded with height,
// so the greatest alpha nearby tells how near the floor an object is, and it stays sharp where it stands. The values are the
// size of a texel, the widest blur in texels, and the reflection's strength.
vec4 paint(vec2 uv, vec3 direction) {
    const float minRadius = 0.6; // texels, which hides the aliasing of the small view
    const vec2 stretch = vec2(0.5, 1.0);
    const vec2 taps[3] = vec2[](vec2(0.3, 1.0), vec2(-0.9, 0.45), vec2(0.6, 0.15));
    vec2 middle = gl_FragCoord.xy * values.xy, widest = values.xy * values.z * stretch;
    vec4 sum = textureLod(movingFaded, middle, 0.0);
    float nearness = max(sum.a, max(textureLod(movingFaded, middle + widest, 0.0).a, textureLod(movingFaded, middle - widest, 0.0).a));
    vec2 radius = max(widest * min(2.0 * sqrt(1.0 - nearness), 1.0), minRadius * values.xy);
    sum.rgb *= sum.rgb;
    for (int i = 0; i < 3; i++) {
        vec4 above = textureLod(movingFaded, middle + taps[i] * radius, 0.0), below = textureLod(movingFaded, middle - taps[i] * radius, 0.0);
        sum += vec4(above.rgb * above.rgb + below.rgb * below.rgb, above.a + below.a);
    }
    sum *= values.w / 7.0;
    return vec4(sqrt(sum.rgb), sum.a);
}
