//go:build cgo && !nocv

package opencv

import (
	"fmt"
	"image"

	"gocv.io/x/gocv"

	"github.com/flinch-game/flinch/facetrack/internal/media"
)

type cvEncoder struct {
	writer    *gocv.VideoWriter
	rgba, bgr gocv.Mat
}

func newEncoder(path string, codec media.Codec, rate float64, size image.Point) (media.Encoder, error) {
	writer, err := gocv.VideoWriterFile(path, string(codec), rate, size.X, size.Y, true)
	if err == nil {
		if writer.IsOpened() {
			return &cvEncoder{writer, gocv.NewMat(), gocv.NewMat()}, nil
		}
		_ = writer.Close()
	}
	return nil, fmt.Errorf("OpenCV cannot write this video at %d by %d pixels: try .avi", size.X, size.Y)
}

func (e *cvEncoder) Encode(img *image.RGBA) error {
	fill(&e.rgba, gocv.MatTypeCV8UC4, img.Rect.Size(), img.Pix, img.Stride)
	gocv.CvtColor(e.rgba, &e.bgr, gocv.ColorRGBAToBGR)
	return e.writer.Write(e.bgr)
}

func (e *cvEncoder) Close() error {
	free(&e.rgba, &e.bgr)
	return e.writer.Close()
}
