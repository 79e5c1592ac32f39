//go:build cgo && !nocv

#include "shim.h"

#include <opencv2/core/utils/logger.hpp>
#include <opencv2/objdetect.hpp>
#include <opencv2/videoio.hpp>

void facetrack_configure(bool silent) {
    cv::setNumThreads(1);
    if (silent) cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_SILENT);
}

bool facetrack_load(void *classifier, const char *path) {
    try {
        return static_cast<cv::CascadeClassifier *>(classifier)->load(path);
    } catch (...) {
        return false;
    }
}

bool facetrack_read(void *capture, void *mat) {
    try {
        return static_cast<cv::VideoCapture *>(capture)->read(*static_cast<cv::Mat *>(mat));
    } catch (...) {
        return false;
    }
}
