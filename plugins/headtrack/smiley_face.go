package headtrack

import (
	"image"
	"math"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
)

// accents are the colours of each expression's rim and of its shaded side.
var accents = [expressionCount]colour.RGBA{
	beaming: colour.Cyan, content: colour.Cyan, worried: colour.Amber, frightened: colour.Amber, wincing: colour.Hurt, dead: colour.Slate,
}

// paint draws a face from signed distance functions. It spans -1 to 1, with Y down. It is the head from the logo: an
// octagon with a bevel, lit from the upper left.
func (e expression) paint() *image.RGBA {
	const size, softness = 160, 1.6 // pixels; the edges are soft, as the picture has no mipmaps
	const outline, edge, bevel = 0.96, 0.91, 0.74
	inside := func(distance float32) float32 { return geom.Clamp(0.5-distance*size/(2*softness), 0, 1) }
	img := image.NewRGBA(image.Rect(0, 0, size, size))
	for i := range size * size {
		p := geom.V((float32(i%size)+0.5)*2/size-1, (float32(i/size)+0.5)*2/size-1, 0)
		radius, normal := octagon(p)
		skin := colour.White.Mix(colour.Mist, 0.35*(p.X+p.Y))
		if radius < bevel {
			half := geom.V(geom.Abs(p.X), p.Y, 0)
			skin = skin.Mix(colour.Ink, inside(min(e.eye(half), e.mouth(half))))
		}
		light := -0.6*normal.X - 0.8*normal.Y
		facet := accents[e].Mix(colour.White, 0.6*light).Mix(colour.Ink, -0.3*light)
		texel := colour.Ink.Mix(facet, inside(radius-edge)).Mix(skin, inside(radius-bevel)).Fade(inside(radius - outline)).Bytes()
		copy(img.Pix[4*i:], texel[:])
	}
	return img
}

// octagon returns the inner radius of the regular octagon through a point, and the normal of the side that it lies on.
func octagon(p geom.Vec3) (radius float32, normal geom.Vec3) {
	const diagonal = math.Sqrt2 / 2
	for _, axis := range [...]geom.Vec3{{X: 1}, {Y: 1}, {X: diagonal, Y: diagonal}, {X: diagonal, Y: -diagonal}} {
		if along := p.Dot(axis); geom.Abs(along) > radius {
			radius = geom.Abs(along)
			normal = axis.Scale(along / radius)
		}
	}
	return radius, normal
}

// stroke is a straight line with square ends.
func stroke(p geom.Vec3, x0, y0, x1, y1, halfWidth float32) float32 {
	along := geom.V(x1-x0, y1-y0, 0)
	length := along.Len()
	offset := p.Sub(geom.V((x0+x1)/2, (y0+y1)/2, 0))
	return max(geom.Abs(offset.Dot(along))/length-length/2, geom.Abs(offset.Cross(along).Z)/length-halfWidth)
}

// box is an upright rectangle around a point, with its corners cut.
func box(p geom.Vec3, x, y, halfWidth, halfHeight float32) float32 {
	const cut = 0.04
	dx, dy := geom.Abs(p.X-x)-halfWidth, geom.Abs(p.Y-y)-halfHeight
	return max(dx, dy, (dx+dy+cut)/math.Sqrt2)
}

// featureWidth is half the width of the lines of a face.
const featureWidth = 0.05

func (e expression) eye(p geom.Vec3) float32 {
	switch e {
	case wincing:
		return min(stroke(p, 0.14, -0.17, 0.47, -0.33, featureWidth), stroke(p, 0.14, -0.21, 0.47, -0.05, featureWidth))
	case dead:
		return min(stroke(p, 0.15, -0.33, 0.43, -0.05, featureWidth), stroke(p, 0.15, -0.05, 0.43, -0.33, featureWidth))
	case worried, frightened:
		return min(box(p, 0.28, -0.11, 0.085, 0.12), stroke(p, 0.14, -0.46, 0.46, -0.32, 0.8*featureWidth))
	}
	return box(p, 0.27, -0.2, 0.085, 0.17)
}

func (e expression) mouth(p geom.Vec3) float32 {
	// bow is a level line that rises by so much at the mouth's corners.
	bow := func(y, rise float32) float32 {
		return min(stroke(p, -0.1, y, 0.19, y, featureWidth), stroke(p, 0.16, y, 0.36, y-rise, featureWidth))
	}
	switch e {
	case beaming:
		return max(0.14-p.Y, p.Y-0.48, p.X-0.42, (p.X+p.Y-0.66)/math.Sqrt2)
	case content:
		return bow(0.38, 0.16)
	case worried:
		return bow(0.29, -0.12)
	case frightened:
		return box(p, 0, 0.36, 0.15, 0.17)
	case wincing:
		return max(0.22-p.Y, p.Y-0.46, p.X-0.36, (p.X-p.Y)/math.Sqrt2)
	}
	return bow(0.34, 0)
}
