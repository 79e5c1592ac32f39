#include "frame.glsl"
#include "instancing.glsl"

void main() {
    gl_Position = toClip * vec4(vec4(at, 1.0) * placing(), 1.0);
}
