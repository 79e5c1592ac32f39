package boss

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// In seconds.
const (
	shutterSeconds = 0.18 // to open or to close
	flinchSeconds  = 0.15 // for which a hit shows
)

const gravity = 14 // metres a second squared, for what breaks off

// display draws the boss and its HUD, and plays its sounds. It changes nothing in the world.
type display struct {
	*system
	audio plugins.Audio

	meshes       meshes
	metal, glass scene.Material
	telegraph    *plugins.Telegraph
	plates       [socketCount]plate
	shards       []shard
	rng          *rand.Rand
	texts        scene.TextCache

	// These describe the present frame.
	body    skeleton
	posture posture
	parts   [socketCount]part

	before float32 // the time of the last frame, in seconds
	flinch float32 // 1 at a hit that did damage, and then less
	quake  float32 // radians by which the camera shakes
	trail  float32 // the share of the health bar that was full a moment ago
}

type meshes struct {
	hips, torso, head, jaw, visor    scene.Mesh
	upperArm, forearm, palm, phalanx scene.Mesh
	housings, lamps, leaves          [socketCount]scene.Mesh
}

// part is the state of one socket in a frame.
type part struct {
	entity   sim.Entity // its weak point, if that is in play
	strength float32    // the share that is left of its glass
	open     float32    // how far its shutter is, from 0 to 1
	broken   bool
}

func (d *display) present(c *plugins.Client) (err error) {
	add := c.Scene.Meshes.Add
	d.meshes = meshes{
		hips: add(buildHips()), torso: add(buildTorso()), head: add(buildHead()), jaw: add(buildJaw()), visor: add(buildVisor()),
		upperArm: add(buildUpperArm()), forearm: add(buildForearm()), palm: add(buildPalm()), phalanx: add(buildPhalanx()),
	}
	d.metal = c.Scene.Material("robot")
	d.glass = c.Scene.NewMaterial("boss glass", assets.Material{Optics: assets.Optics{Colour: colour.White, Roughness: 0.06, Polish: 0.25, Transparency: 0.55}})
	d.telegraph = plugins.NewTelegraph(c.Scene)
	d.rng = rand.New(rand.NewPCG(1, 1))
	for at := range socketCount {
		radius := sockets[at].radius
		d.meshes.housings[at] = add(buildHousing(radius))
		d.meshes.lamps[at] = add(buildLamp(radius))
		d.meshes.leaves[at] = add(buildLeaf(radius))
		d.plates[at], err = newPlate(c.Scene, at)
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *display) draw(f *plugins.Frame) {
	const settleRate = 22  // a second; it hides the jump when a gesture is cut short
	const longestFrame = 1 // seconds; after more, a replay has jumped
	jumped := f.Fresh || f.Time() < d.before || f.Time() > d.before+longestFrame
	if jumped {
		d.shards = d.shards[:0]
		d.before = f.Time()
		d.flinch = 0
		d.quake = 0
		d.trail = 0
	}
	e, b := d.find(f.Now)
	if b == nil || b.State == waiting {
		return
	}
	share := geom.Settle(settleRate, f.Time()-d.before)
	if jumped || f.Cut || b.State == rising {
		share = 1
	}
	d.posture = d.posture.lerp(b.posture(f.Time()), share)
	d.updateParts(f, b)
	d.react(f, b)

	flinched := d.posture
	flinched.head.X -= 0.1 * d.flinch
	flinched.torso.X -= 0.012 * d.flinch
	d.body = flinched.skeleton(rootOf(*sim.Places.Get(f.Now, e)))
	d.breakGlass(jumped)
	if b.State != dead {
		d.drawBody(f, b)
		d.drawSockets(f)
		d.drawCharge(f, b)
	}
	d.drawDeath(f, b)
	d.drawShards(f)
	d.playMoments(f, b)
	d.before = f.Time()
}

// updateParts reads the state of each socket from the snapshot.
func (d *display) updateParts(f *plugins.Frame, b *boss) {
	burst := b.secondsDying(f.Time()) >= coreBursts
	for at := range socketCount {
		d.parts[at] = part{strength: 1}
		if b.Broken&at.bit() != 0 || burst {
			d.parts[at] = part{broken: true}
		}
	}
	opened := geom.Ease(0, shutterSeconds, f.Time()-b.Opened.Seconds())
	closing := geom.Ease(shutterSeconds, 0, f.Time()-b.Closes.Seconds())
	for e, p := range d.weakPoints.All(f.Now) {
		d.parts[p.Socket] = part{entity: e, strength: p.Armour / max(p.MaxArmour, 1), open: opened * closing}
	}
}

// react has the robot flinch from the hits of this frame.
func (d *display) react(f *plugins.Frame, b *boss) {
	d.flinch = max(0, d.flinch-f.Seconds/flinchSeconds)
	d.quake *= 1 - geom.Settle(4, f.Seconds)
	for _, event := range f.Events {
		switch e := event.(type) {
		case sim.Hit:
			if p := d.weakPoints.Get(f.Now, e.Target); p != nil && e.Damage > 0 {
				d.flinch = 1
			} else if p != nil {
				d.play(crackSound, e.At)
			}
		case sim.Impact:
			if d.weakPoints.Get(f.Now, e.On) != nil && !b.isOpen(f.Now.Tick()) {
				d.play(ricochetSound, e.At)
			}
		}
	}
}

// secondsDying returns for how long the boss has been dying at a time, or -1 if it is not.
func (b *boss) secondsDying(seconds float32) float32 {
	switch b.State {
	case dying:
		return seconds - b.Since.Seconds()
	case dead:
		return deathSeconds + seconds - b.Since.Seconds()
	}
	return -1
}

func (d *display) drawPart(f *plugins.Frame, mesh scene.Mesh, pose geom.Pose) {
	f.Scene.Draw(scene.Object{Mesh: mesh, Material: d.metal, Pose: pose})
}

func (d *display) drawBody(f *plugins.Frame, b *boss) {
	const jawTravel = 0.65 // metres
	d.breakOff(b, f.Time())
	m := &d.meshes
	d.drawPart(f, m.hips, d.body.hips)
	d.drawPart(f, m.torso, d.body.torso)
	d.drawPart(f, m.head, d.body.head)
	d.drawPart(f, m.jaw, d.body.head.Mul(geom.At(0, -jawTravel*d.posture.jaw, 0)))
	asleep := b.State == rising && f.Time()-b.Since.Seconds() < eyeLights
	if !asleep && b.secondsDying(f.Time()) < headBreaks {
		d.drawPart(f, m.visor, d.body.head)
	}
	for i, a := range d.body.arms {
		d.drawPart(f, m.upperArm, a.upper)
		d.drawPart(f, m.forearm, a.fore)
		d.drawHand(f, a.hand, sideOf(i), d.posture.hands[i].curl)
	}
}

func (d *display) drawHand(f *plugins.Frame, palm geom.Pose, side, curl float32) {
	const fingers, spacing, fullCurl = 4, 0.7, 1.35 // metres between fingers, and radians at each knuckle
	d.drawPart(f, d.meshes.palm, palm)
	drawFinger := func(joint geom.Pose, phalanges int) {
		for range phalanges {
			joint = joint.Turned(0, -fullCurl*curl, 0)
			d.drawPart(f, d.meshes.phalanx, joint)
			joint = joint.Mul(geom.At(0, 0, -phalanxLength))
		}
	}
	for i := range fingers {
		x := spacing * (float32(i) - (fingers-1)/2.0)
		drawFinger(palm.Mul(geom.At(x, 0.1, -palmLength-0.1)).Turned(-0.16*x*(1-curl), 0, 0), 3)
	}
	drawFinger(palm.Mul(geom.At(side*1.3, -0.1, -0.9)).Turned(-side*0.85*(1-0.6*curl), 0, 0), 2)
}

func (d *display) drawSockets(f *plugins.Frame) {
	for at := range socketCount {
		p := &d.parts[at]
		pose := d.body.socket(at)
		d.drawPart(f, d.meshes.housings[at], pose)
		d.plates[at].draw(f.Scene, d.glass, pose, p.strength)
		if p.broken {
			drawFire(f, pose, sockets[at].radius)
			continue
		}
		d.drawShutter(f, at, pose)
	}
}

// drawShutter draws the leaves of a socket, which open like a flower, and the lamp behind them.
func (d *display) drawShutter(f *plugins.Frame, at socket, pose geom.Pose) {
	const fullSwing = 2.3 // radians
	p := &d.parts[at]
	radius := sockets[at].radius
	swing := fullSwing * p.open
	if p.strength > 0 { // The glass is in the way.
		swing *= 0.2
	}
	for i := range shutterLeaves {
		hinge := pose.Turned(0, 0, 2*math.Pi*float32(i)/shutterLeaves).Mul(geom.At(0, 0.95*radius, 0.2))
		d.drawPart(f, d.meshes.leaves[at], hinge.Turned(0, -swing, 0))
	}
	if p.entity == 0 {
		return
	}
	lamp := scene.Object{Mesh: d.meshes.lamps[at], Material: d.metal, Pose: pose, NoShadow: true}
	if f.Comfort.Flashes {
		lamp.Flash = colour.White.Fade(0.6 * d.flinch)
	}
	f.Scene.Draw(lamp)
	if p.strength == 0 && p.open > 0 {
		ahead := pose.Apply(geom.V(0, 0, radius))
		f.Scene.Particle(scene.Particle{At: ahead, Radius: 1.7 * radius, Colour: colour.Cyan.Fade(0.35 * p.open), Glow: 2})
		f.Scene.Light(scene.Light{At: pose.Apply(geom.V(0, 0, 2.5)), Colour: colour.Cyan, Strength: 2 * p.open, Range: 9})
	}
}

// breakGlass turns the cells that each plate has just lost into shards. After a jump in time they are simply gone.
func (d *display) breakGlass(jumped bool) {
	const chipSpeed, burstSpeed = 4, 10 // metres a second
	for at := range socketCount {
		p := &d.plates[at]
		gone := p.cellsGone(d.parts[at].strength)
		speed := float32(chipSpeed)
		if gone == len(p.cells) {
			speed = burstSpeed
		}
		for i := p.fallen; i < gone && !jumped; i++ {
			d.shards = append(d.shards, shardOf(p.cells[i], d.body.socket(at), speed, d.rng))
		}
		if gone == len(p.cells) && p.fallen < gone && !jumped {
			d.play(shatterSound, d.body.socket(at).At)
		}
		p.fallen = gone
	}
}

// drawShards moves the shards, which bounce on the roof, and draws them.
func (d *display) drawShards(f *plugins.Frame) {
	const bounce = 0.35 // the share of its speed that a shard keeps
	d.shards = slices.DeleteFunc(d.shards, func(s shard) bool { return s.age > shardSeconds })
	for i := range d.shards {
		s := &d.shards[i]
		s.age += f.Seconds
		s.velocity.Y -= gravity * f.Seconds
		to := s.pose.At.Along(s.velocity, f.Seconds)
		if ground := f.Collision.Sweep(geom.Sweep{From: s.pose.At, To: to}, sim.Sight); ground.Hit {
			s.velocity = s.velocity.Along(ground.Normal, -2*s.velocity.Dot(ground.Normal)).Scale(bounce)
			s.spin = s.spin.Scale(bounce)
		} else {
			s.pose.At = to
		}
		s.pose.Turn = geom.AxisAngle(s.spin.Unit(), s.spin.Len()*f.Seconds).Mul(s.pose.Turn)
		sunk := s.pose
		sunk.At.Y -= geom.Ease(shardSeconds-0.6, shardSeconds, s.age)
		f.Scene.Draw(scene.Object{Mesh: s.mesh, Material: d.glass, Pose: sunk})
	}
}

// shakeCamera jolts the view when the robot strikes the roof or explodes.
func (d *display) shakeCamera(f *plugins.Frame, camera scene.Camera) scene.Camera {
	if _, b := d.find(f.Now); b != nil && f.Comfort.Shake && !f.Fresh {
		camera.Pose = camera.Pose.Turned(0.5*d.quake*geom.Sin(41*f.Time()), d.quake*geom.Sin(53*f.Time()), 0)
	}
	return camera
}
