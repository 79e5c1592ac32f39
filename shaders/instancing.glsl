// The data of an instance is its flash colour, and then three matrix rows for each of its joints.
layout(std140) uniform Instances { vec4 rows[1024]; };
uniform int stride;

layout(location = 0) in vec3 at;
#if INFLUENCES > 0
layout(location = 5) in vec4 joints;
layout(location = 6) in vec4 weights;
#endif

mat3x4 joint(float index) {
    int first = gl_InstanceID * stride + 1 + 3 * int(index);
    return mat3x4(rows[first], rows[first + 1], rows[first + 2]);
}

// placing returns this vertex's model-to-world matrix, with linear blend skinning. Multiply a row vector by it.
mat3x4 placing() {
#if INFLUENCES == 0
    return joint(0.0);
#elif INFLUENCES == 1
    return joint(joints.x);
#else
    return joint(joints.x) * weights.x + joint(joints.y) * weights.y + joint(joints.z) * weights.z + joint(joints.w) * weights.w;
#endif
}
