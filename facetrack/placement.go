package facetrack

import (
	"image"
	"math"
	"math/cmplx"
)

const degree = math.Pi / 180

// A placement is where a face is in the picture, in source pixels. Points are
// complex numbers, x + yi, so that one product both scales and turns.
type placement struct {
	middle complex128
	across complex128 // from the face's left side in the picture to its right
}

func (p placement) width() float64 { return cmplx.Abs(p.across) }

// tilt is in radians, clockwise in the picture.
func (p placement) tilt() float64 { return cmplx.Phase(p.across) }

// turned tilts the face further, by so many radians.
func (p placement) turned(angle float64) placement {
	return placement{p.middle, p.across * cmplx.Rect(1, angle)}
}

// shifted moves the face by so many of its widths, along its own axes.
func (p placement) shifted(widths complex128) placement {
	return placement{p.middle + widths*p.across, p.across}
}

// overlaps reports whether q is about the same size as p, and about in the same place.
func (p placement) overlaps(q placement) bool {
	const nearness, sizeRatio = 0.45, 1.7
	larger, smaller := max(p.width(), q.width()), min(p.width(), q.width())
	return cmplx.Abs(q.middle-p.middle) < nearness*larger && larger < sizeRatio*smaller
}

// distance is how far away q is, in p's widths.
func (p placement) distance(q placement) float64 {
	return cmplx.Abs(q.middle-p.middle) / p.width()
}

// towards moves a share of the way to q.
func (p placement) towards(q placement, share float64) placement {
	return placement{p.middle + scaled(q.middle-p.middle, share), p.across + scaled(q.across-p.across, share)}
}

// box is an upright square about the face.
func (p placement) box() image.Rectangle {
	side := p.width()
	corner := image.Pt(round(real(p.middle)-side/2), round(imag(p.middle)-side/2))
	return image.Rectangle{corner, corner.Add(image.Pt(round(side), round(side)))}
}

// view looks at the face upright, through a window in which it is faceWidth pixels wide.
func (p placement) view(size image.Point, faceWidth float64) view {
	return view{p.middle, scaled(p.across, 1/faceWidth), size}
}

// A view is a scaled and turned window on the picture.
type view struct {
	middle complex128  // in source pixels
	step   complex128  // from one of the view's pixels to the next on its right
	size   image.Point // in the view's pixels
}

func (v view) area() float64 { return float64(v.size.X * v.size.Y) }

// locate gives the point of the picture that the view shows at x, y.
func (v view) locate(x, y float64) complex128 {
	return v.middle + v.step*complex(x-float64(v.size.X)/2, y-float64(v.size.Y)/2)
}

// place gives the placement of a face that the view shows upright in box.
func (v view) place(box image.Rectangle) placement {
	twice := box.Min.Add(box.Max)
	return placement{
		middle: v.locate(float64(twice.X)/2, float64(twice.Y)/2),
		across: v.step * complex(float64(box.Dx()), 0),
	}
}

// mirror gives a box as it would be if the view were mirrored.
func (v view) mirror(box image.Rectangle) image.Rectangle {
	return image.Rect(v.size.X-box.Max.X, box.Min.Y, v.size.X-box.Min.X, box.Max.Y)
}

// project gives a placement in the view's own pixels.
func (v view) project(p placement) placement {
	middle := complex(float64(v.size.X)/2, float64(v.size.Y)/2)
	return placement{(p.middle-v.middle)/v.step + middle, p.across / v.step}
}

// scaled multiplies by a real number, in two multiplications where a complex product takes four.
func scaled(z complex128, by float64) complex128 { return complex(real(z)*by, imag(z)*by) }

func dot(a, b complex128) float64 { return real(a)*real(b) + imag(a)*imag(b) }

// power is the square of the absolute value.
func power(z complex128) float64 { return dot(z, z) }

func round(x float64) int { return int(math.Round(x)) }

// placementOf is the upright face that fills a box.
func placementOf(box image.Rectangle) placement {
	sum := box.Min.Add(box.Max)
	return placement{complex(float64(sum.X)/2, float64(sum.Y)/2), complex(float64(box.Dx()), 0)}
}
