// What gocv v0.25.0 leaves out: OpenCV's global settings, and guards around the
// calls that throw on bad input. An exception that reaches Go aborts the process.
#pragma once
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

void facetrack_configure(bool silent);
bool facetrack_load(void *classifier, const char *path);
bool facetrack_read(void *capture, void *mat);

#ifdef __cplusplus
}
#endif
