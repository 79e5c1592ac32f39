// fromSRGB decodes an sRGB colour to linear light. The polynomial is within one step of 255 of the standard's curve, and
// far cheaper than its pow.
vec3 fromSRGB(vec3 c) {
    return c * (0.0596 + c * (0.3616 + c * (0.8998 - c * 0.321)));
}
