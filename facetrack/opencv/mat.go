//go:build cgo && !nocv

package opencv

import (
	"image"

	"gocv.io/x/gocv"
)

// fill copies an image's rows into mat, which is replaced if its size is wrong.
// Copying keeps Go's memory out of OpenCV's hands.
func fill(mat *gocv.Mat, kind gocv.MatType, size image.Point, pix []byte, stride int) {
	if mat.Cols() != size.X || mat.Rows() != size.Y {
		free(mat)
		*mat = gocv.NewMatWithSize(size.Y, size.X, kind)
	}
	data := mat.DataPtrUint8()
	row := len(data) / size.Y
	for y := range size.Y {
		copy(data[y*row:][:row], pix[y*stride:])
	}
}

func free(mats ...*gocv.Mat) {
	for _, mat := range mats {
		_ = mat.Close() // It cannot fail.
	}
}
