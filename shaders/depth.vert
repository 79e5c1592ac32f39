#include "frame.glsl"

uniform mat4 toWorld;

layout(location = 0) in vec3 at;

void main() {
    gl_Position = toClip * (toWorld * vec4(at, 1.0));
}
