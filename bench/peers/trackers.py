#!/usr/bin/python3
"""trackers.py CLIP...: accuracy and CPU time a frame of two baselines, against the clip's labelled boxes.

csrt is OpenCV's most accurate classical tracker. trial is an untuned sketch of a cheap one: a correlation filter on
oriented gradients, which Haar corrects on every fourth frame. Both start on Haar's first face, and neither notices a loss.
Needs Debian's python3-opencv.
"""
import csv
import subprocess
import sys
import time
from pathlib import Path

import cv2
import numpy as np

cv2.setNumThreads(1)
_installed = subprocess.check_output(["dpkg", "-L", "opencv-data"], text=True).split()
CASCADE = cv2.CascadeClassifier(next(file for file in _installed if file.endswith("frontalface_alt2.xml")))
CELLS, WINDOW, LEARNING = 32, 2.2, 0.025  # cells a side; face widths; share of each frame that is learnt
TAPER = np.outer(np.hanning(CELLS), np.hanning(CELLS))[..., None]
_offsets = np.fft.fftfreq(CELLS, 1 / CELLS) ** 2
PEAK = np.fft.rfft2(np.exp(-np.add.outer(_offsets, _offsets) / (2 * 1.3**2)))[..., None]


def halved(picture):
    return cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def largest_face(grey):
    faces = CASCADE.detectMultiScale(cv2.equalizeHist(halved(grey)), 1.1, 3, minSize=(24, 24))
    return max((2.0 * face for face in faces), key=lambda face: face[2], default=None)


def csrt(frames):
    tracker = None
    for frame in frames:
        if tracker:
            found, box = tracker.update(halved(frame))
            yield 2 * np.array(box) if found else None
            continue
        box = largest_face(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY))
        if box is not None:
            tracker = cv2.TrackerCSRT_create()
            tracker.init(halved(frame), [int(v / 2) for v in box])
        yield box


def patch(pyramid, centre, side, pixels):
    level = int(np.clip(np.ceil(np.log2(side / pixels)) - 1, 0, len(pyramid) - 1))
    step, (x, y) = side / pixels / 2**level, centre / 2**level
    to_source = np.array([[step, 0, x - step * pixels / 2], [0, step, y - step * pixels / 2]])
    return cv2.warpAffine(pyramid[level], to_source, (pixels, pixels), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, borderMode=cv2.BORDER_REPLICATE)


def spectrum(pyramid, centre, width):
    dy, dx = np.gradient(patch(pyramid, centre, WINDOW * width, 2 * CELLS).astype("f4"))
    strength, direction = np.hypot(dx, dy), np.arctan2(dy, dx) % np.pi / np.pi * 6
    strength /= cv2.blur(strength, (9, 9)) + 1.5
    nearness = (np.maximum(0, 1 - np.minimum(abs(direction - k), 6 - abs(direction - k))) for k in range(6))
    channels = np.dstack([halved(cv2.blur(strength * n, (3, 3))) for n in nearness])
    return np.fft.rfft2((channels - channels.mean((0, 1))) * TAPER, axes=(0, 1))


def trial(frames):
    centre = numerator = denominator = None
    for i, frame in enumerate(frames):
        pyramid = [cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)]
        for _ in range(2):
            pyramid.append(cv2.pyrDown(pyramid[-1]))
        if centre is None:
            if (box := largest_face(pyramid[0])) is None:
                yield None
                continue
            centre, width = box[:2] + box[2:] / 2, box[2]
        else:
            response = np.fft.irfft2((numerator * spectrum(pyramid, centre, width)).sum(2) / (denominator + 0.01 * denominator.mean()))
            shift = (np.array(np.unravel_index(response.argmax(), response.shape))[::-1] + CELLS // 2) % CELLS - CELLS // 2
            centre = centre + shift * WINDOW * width / CELLS
            if i % 4 == 0:
                step = width / 44
                near = cv2.equalizeHist(patch(pyramid, centre, 80 * step, 80))
                for box in CASCADE.detectMultiScale(near, 1.12, 2, minSize=(32, 32), maxSize=(60, 60))[:1]:
                    centre, width = centre + 0.5 * (box[:2] + box[2:] / 2 - 40) * step, width + 0.4 * (box[2] * step - width)
        seen = spectrum(pyramid, centre, width)
        top, bottom = PEAK * seen.conj(), (abs(seen) ** 2).sum(2)
        if numerator is None:
            numerator, denominator = top, bottom
        numerator, denominator = numerator + LEARNING * (top - numerator), denominator + LEARNING * (bottom - denominator)
        yield [*(centre - width / 2), width, width]


def right(box, x, y, w, h):
    if box is None or not w:
        return box is None and not w
    return x <= box[0] + box[2] / 2 <= x + w and y <= box[1] + box[3] / 2 <= y + h


for clip in map(Path, sys.argv[1:] or sys.exit(__doc__)):
    video, frames = cv2.VideoCapture(str(clip)), []
    while (read := video.read())[0]:
        frames.append(read[1])
    labels = [list(map(int, row)) for row in list(csv.reader(clip.with_suffix(".boxes.csv").read_text().splitlines()))[1:]]
    for method in csrt, trial:
        start = time.process_time()
        boxes = list(method(frames))
        cost = (time.process_time() - start) / len(frames) * 1000
        print(f"{clip.stem:16} {method.__name__:6} {np.mean([right(boxes[i], *box) for i, *box in labels]):4.0%} {cost:5.1f} ms")
