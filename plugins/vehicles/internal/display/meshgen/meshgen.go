// Package meshgen generates the vehicles' meshes procedurally, to fit the dimensions of each kind.
package meshgen

import (
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/vehiclesim"
)

// Part is a mesh that moves, shows or is lit apart from the rest.
type Part uint8

// The parts. They are in the vehicle's frame unless they say otherwise.
const (
	Shell       Part = iota // white, to be tinted by the paint
	Trim                    // in colours of its own
	Glass                   // clear
	Lamps                   // white, to be tinted and lit
	TailLamps               // likewise
	Cabin                   // what is inside
	Far                     // the low level of detail: all of those and the wheels, in few triangles; tinted like the shell
	HostileTrim             // the spikes and stripes of a hostile vehicle
	Gear                    // a fighter's legs

	Robot         // about the eye
	Driver        // likewise
	SteeringWheel // in Model.SteeringPose, and turning about Z
	Wheel         // about its hub, with its face toward +X
	WheelBack     // all that shows of a track's wheel from its inner side
	Scrap         // a torn plate, about its middle

	Turret            // about the pivot; tinted like the shell
	TurretTrim        // likewise, in colours of its own
	TurretHostileTrim // likewise
	Gun               // in the frame of the barrel

	Track // the first of TrackSteps, each a little further round; about its middle
	Parts = Track + TrackSteps
)

// TrackSteps is the number of meshes in which a track moves by one link.
const TrackSteps = 4

// Model is all that is drawn of a kind. A part that it lacks has no triangles.
type Model struct {
	Meshes       [Parts]model.Mesh
	SteeringPose geom.Pose

	Rollers      []geom.Vec3 // the hubs of a track's wheels, about its middle
	RollerRadius float32
	TrackMiddle  geom.Vec3 // the centre of the right track
	Link         float32   // the length of one track link

	// These points are on the right, and each has a mirror image.
	Headlamp, TailLamp, Nozzle, WingTip geom.Vec3
}

// Build returns the model of a kind.
func Build(k *vehiclesim.Kind) *Model {
	near, far := &builder{kind: k}, &builder{kind: k, coarse: true}
	near.build()
	far.build()
	for i := range far.Meshes[Glass].Vertices {
		far.Meshes[Glass].Vertices[i].Colour = darkGlass
	}
	for part := range Cabin {
		near.join(Far, &far.Meshes[part], geom.Pose{})
	}
	return &near.Model
}

// finish is the part that a surface belongs to, and its colour.
type finish struct {
	part  Part
	paint model.Paint
}

func coat(part Part, c colour.RGBA) finish { return finish{part, model.Paint{Colour: c}} }

// in returns the finish for another part.
func (f finish) in(part Part) finish { return finish{part, f.paint} }

const darkGlass colour.RGBA = 0x1a2430ff

var (
	nothing  finish
	painted  = coat(Shell, colour.White)
	shaded   = coat(Shell, 0xa4acb8ff)
	livery   = coat(Shell, 0x2484ffff)
	lacquer  = coat(Shell, 0x282c34ff)
	black    = coat(Trim, 0x14171cff)
	graphite = coat(Trim, 0x343a45ff)
	steel    = coat(Trim, 0x6c7684ff)
	alloy    = coat(Trim, 0xd5dce6ff)
	glazed   = coat(Glass, colour.White)
	lamp     = coat(Lamps, colour.White)
	tailLamp = coat(TailLamps, 0xf01838ff)
	lining   = coat(Cabin, 0xaab2beff)
	padding  = coat(Cabin, 0x434b58ff)
	leather  = coat(Cabin, 0xe4e0d6ff)
	screen   = finish{Cabin, model.Paint{Colour: 0x0c2438ff, Glow: 0.6}}
	readout  = finish{Cabin, model.Paint{Colour: colour.Cyan, Glow: 1.3}}
	iron     = coat(HostileTrim, 0x23262dff)
	blade    = coat(HostileTrim, 0xc9d0daff)
	hot      = finish{HostileTrim, model.Paint{Colour: colour.Danger, Glow: 2.2}}
)

// builder makes one model, in full or for the distance.
type builder struct {
	Model
	kind   *vehiclesim.Kind
	coarse bool
}

func (b *builder) build() {
	switch b.kind.Build {
	case "tank":
		b.tank()
	case "fighter":
		b.fighter()
	case "coupe":
		b.car(&coupe)
	case "truck":
		b.car(&truck)
	default:
		b.car(&saloon)
	}
	b.crew()
	b.add(model.Taper(0.7, 0.06, 0.45, 0.5, 0.01), geom.Pose{}, steel.in(Scrap))
}

// detail chooses a count by the level of detail.
func (b *builder) detail(fine, coarse int) int {
	if b.coarse {
		return coarse
	}
	return fine
}

func (b *builder) add(shape *model.Mesh, pose geom.Pose, f finish) {
	b.Meshes[f.part].Add(shape, pose, f.paint)
}

// join adds a mesh to a part, in its own colours.
func (b *builder) join(part Part, shape *model.Mesh, pose geom.Pose) {
	mesh := &b.Meshes[part]
	first := len(mesh.Vertices)
	mesh.Add(shape, pose, model.Paint{})
	for i, v := range shape.Vertices {
		mesh.Vertices[first+i].Paint = v.Paint
	}
}

// block adds a box with bevelled edges. Like a bar, it is too small to be seen from afar.
func (b *builder) block(pose geom.Pose, width, height, depth float32, f finish) {
	const sharp = 0.07 // metres of thickness, below which a bevel is not worth its triangles
	switch least := min(width, height, depth); {
	case b.coarse || least <= 0:
	case least < sharp:
		ring := func(y float32) model.Ring { return model.Ring{Middle: geom.V(0, y, 0), Width: width, Depth: depth} }
		b.add(model.Loft(model.Square, ring(-height/2), ring(height/2)), pose, f)
	default:
		b.add(model.Block(width, height, depth, min(least/4, 0.05)), pose, f)
	}
}

// bar adds a round bar between two points, with a radius at each.
func (b *builder) bar(from, to geom.Vec3, first, last float32, f finish) {
	if length := from.Dist(to); !b.coarse && length > 0 {
		pose := geom.Pose{At: from, Turn: geom.Arc(geom.V(0, 0, 1), to.Sub(from).Unit())}
		b.lathe(pose, 10, latheStep{0, 0, f}, latheStep{0, first, f}, latheStep{length, last, f}, latheStep{length, 0, f})
	}
}

// reshape runs work, and then transforms each vertex that it added.
func (b *builder) reshape(work func(), change func(*model.Vertex)) {
	var first [Parts]int
	for part := range b.Meshes {
		first[part] = len(b.Meshes[part].Vertices)
	}
	work()
	for part := range b.Meshes {
		for i := first[part]; i < len(b.Meshes[part].Vertices); i++ {
			change(&b.Meshes[part].Vertices[i])
		}
	}
}

// scaled runs work, and scales the geometry that it adds.
func (b *builder) scaled(by geom.Vec3, work func()) {
	b.reshape(work, func(v *model.Vertex) {
		v.At, v.Normal = v.At.Mul(by), v.Normal.Mul(geom.V(1/by.X, 1/by.Y, 1/by.Z)).Unit()
	})
}

// mirrored runs work twice, and mirrors the geometry of the second run in X.
func (b *builder) mirrored(work func()) {
	work()
	var first [Parts]int
	for part := range b.Meshes {
		first[part] = len(b.Meshes[part].Indices)
	}
	b.scaled(geom.V(-1, 1, 1), work)
	for part := range b.Meshes {
		for rest := b.Meshes[part].Indices[first[part]:]; len(rest) > 0; rest = rest[3:] {
			rest[1], rest[2] = rest[2], rest[1]
		}
	}
}

// ratio returns a divided by b, along each axis.
func ratio(a, b geom.Vec3) geom.Vec3 { return geom.V(a.X/b.X, a.Y/b.Y, a.Z/b.Z) }

// crew adds the head and shoulders of whoever drives.
func (b *builder) crew() {
	shell := coat(Robot, 0xeef1f5ff)
	joint := graphite.in(Robot)
	visor := hot.in(Robot)
	b.block(geom.At(0, 0, 0.06), 0.23, 0.24, 0.25, shell)
	b.block(geom.At(0, 0.01, -0.05), 0.245, 0.065, 0.08, visor)
	b.block(geom.At(0, -0.38, 0.1), 0.42, 0.42, 0.24, shell)
	b.block(geom.At(0, -0.29, -0.02), 0.12, 0.08, 0.04, visor)
	b.add(model.Sphere(0.125, 6), geom.At(0, 0.01, 0.06), alloy.in(Driver))
	b.add(model.Sphere(0.1, 6), geom.At(0, 0.01, 0.015), black.in(Driver))
	b.block(geom.At(0, -0.38, 0.1), 0.42, 0.46, 0.22, coat(Driver, 0x3868a8ff))
	b.mirrored(func() {
		b.block(geom.At(0.25, -0.22, 0.1), 0.14, 0.13, 0.2, coat(Robot, colour.Danger))
		b.bar(geom.V(0.25, -0.27, 0.08), geom.V(0.17, -0.3, -0.42), 0.05, 0.035, joint)
		b.bar(geom.V(0.22, -0.24, 0.08), geom.V(0.17, -0.3, -0.42), 0.055, 0.04, coat(Driver, 0x3868a8ff))
	})
}
