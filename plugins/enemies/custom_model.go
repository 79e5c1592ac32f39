package enemies

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

const (
	personHeight = 1.75 // metres, at stature 1
	runningSpeed = 3    // metres a second, from which a clip of running suits better than one of walking
)

// customModel is a loaded model that replaces a kind's procedural robot, with the data that is derived from it.
type customModel struct {
	*model.Model           // scaled to the kind's stature
	rootOffset   geom.Pose // stands it on the origin, facing -Z

	idle, walk, death *model.Clip // any may be nil, as may the layered clips
	hit               layeredClip
	actions           [actionCount]layeredClip
	cycleLength       float32 // the metres that one cycle of its walk covers

	hitboxes []hitbox
	muzzle   muzzlePoint
}

// layeredClip is a clip together with its upper-body part, which can be played while walking.
type layeredClip struct{ whole, upper *model.Clip }

func newCustomModel(e plugins.EnemyKind) (*customModel, error) {
	if e.Model.Mesh == nil {
		return nil, errors.New("its model has no mesh")
	}
	picker := clipPicker{Model: skinned(e.Model)}
	height := picker.Still(picker.pick(e.Clips.Idle, true, idleWords...)).Bounds().Size().Y
	if !(height > 0) {
		return nil, errors.New("its model has no height")
	}
	picker.Model = picker.Scaled(personHeight * e.Stature / height)
	gaits := []string{"walk", "run", "jog", "move"}
	if e.Speed >= runningSpeed {
		gaits = slices.Insert(gaits, 0, "run")
	}
	g := &customModel{
		Model: picker.Model,
		idle:  picker.pick(e.Clips.Idle, true, idleWords...),
		walk:  picker.pick(e.Clips.Walk, true, gaits...),
		death: picker.pick(e.Clips.Death, false, "death", "die", "dying", "dead"),
		hit:   picker.layeredClip(e.Clips.Hit, "hit", "pain", "hurt", "damage"),
	}
	g.actions[windingUp] = picker.layeredClip(e.Clips.WindUp, "wind", "aim", "charge")
	g.actions[shooting] = picker.layeredClip(e.Clips.Shoot, "shoot", "fire", "attack", "throw", "punch")

	box := g.Still(g.idle).Bounds()
	feet := geom.V(0, box.Min.Y, 0)
	if !box.Contains(geom.V(0, box.Centre().Y, 0)) { // it was modelled off to one side
		feet = feet.Add(box.Centre().Flat())
	}
	g.rootOffset = geom.Pose{}.Turned(math.Pi+e.Turn, 0, 0).Mul(geom.Pose{At: feet.Scale(-1)})
	g.hitboxes, g.muzzle = g.fitHitboxes(), g.findMuzzle()
	g.cycleLength = g.measureCycle(e.Speed)
	return g, picker.err
}

var idleWords = []string{"idle", "stand", "survey"}

// skinned returns a model that has a skin. One without is bound to a single joint.
func skinned(m *model.Model) *model.Model {
	if len(m.Mesh.Skin) > 0 {
		return m
	}
	mesh := *m.Mesh
	rigid := &model.Model{Mesh: &mesh, Parts: m.Parts}
	mesh.Bind(rigid.Skeleton.Add("body", model.NoParent, geom.Pose{}))
	return rigid
}

// clipPicker finds a model's clips by name or by keyword, and records a name that is missing.
type clipPicker struct {
	*model.Model
	err error
}

// pick returns the clip of a name. With no name, it takes the first of some words that any clip's name
// has, and of those clips the one whose name is shortest, as "Idle" is plainer than "Sit_Floor_Idle".
func (w *clipPicker) pick(name string, loops bool, words ...string) *model.Clip {
	found := w.Clip(name)
	if name != "" && found == nil {
		w.err = fmt.Errorf("its model has no clip %q", name)
	}
	for ; name == "" && found == nil && len(words) > 0; words = words[1:] {
		for i, clip := range w.Clips {
			if strings.Contains(strings.ToLower(clip.Name), words[0]) && (found == nil || len(clip.Name) < len(found.Name)) {
				found = &w.Clips[i]
			}
		}
	}
	if found == nil {
		return nil
	}
	clip := *found
	clip.Loops = loops
	return &clip
}

func (w *clipPicker) layeredClip(name string, words ...string) layeredClip {
	whole := w.pick(name, false, words...)
	waist := findJoint(w.Skeleton, "spine", "torso", "abdomen", "chest")
	if whole == nil || waist < 0 {
		return layeredClip{whole, whole}
	}
	upper := whole.Below(w.Skeleton, waist)
	return layeredClip{whole, &upper}
}

// findJoint returns the first joint whose name has any of some words, or -1.
func findJoint(s model.Skeleton, words ...string) int {
	return slices.IndexFunc(s, func(j model.Joint) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(strings.ToLower(j.Name), word) })
	})
}

// stride advances the walk cycle by a tick's displacement, and runs it in reverse for backward movement.
func (g *customModel) stride(a *animation, gone geom.Vec3) {
	if !a.follow(gone) {
		return
	}
	share := gone.Flat().Len() / g.cycleLength
	if a.Going.Z > 0.5*a.Going.Len() {
		share = -share
	}
	a.turnCycle(share)
}

// pose returns a posture, in the memory of into. Hit detection and drawing both use it.
func (g *customModel) pose(into model.Posture, a *animation) model.Posture {
	const fullStride = 1 // metres a second
	p := g.Skeleton.Rest(into)
	if g.idle != nil {
		g.idle.Apply(p, a.Tick.Seconds()+a.Offset, 1)
	}
	var striding float32
	if g.walk != nil {
		striding = geom.Ease(0, fullStride, a.Going.Len())
		g.walk.Apply(p, a.cycle()*g.walk.Seconds, striding)
	}
	fade := geom.Ease(0, fadeSeconds, (a.Tick - a.Now.Began).Seconds())
	last := 1 - fade
	if fade < 1 && g.actions[a.Now.Action].whole != nil {
		last = 1 // the next fades in over it
	}
	g.actions[a.Last.Action].apply(p, a.Last.done(a.Tick), last, striding)
	g.actions[a.Now.Action].apply(p, a.Now.done(a.Tick), fade, striding)
	jolt := a.Jolt
	if a.Now.Action != noAction {
		jolt /= 3 // a wind-up must show, even under fire
	}
	g.hit.apply(p, (a.Tick-a.Struck).Seconds()/hitSeconds, jolt, striding)
	return p
}

// done returns the share of an action that has been played.
func (p playback) done(now sim.Tick) float32 { return float32(now-p.Began) / float32(max(p.Lasts, 1)) }

// apply blends the clip, at a share of its length, into a posture. The legs are left alone in proportion to striding.
func (g layeredClip) apply(p model.Posture, done, weight, striding float32) {
	if g.whole != nil {
		g.whole.Apply(p, done*g.whole.Seconds, weight*(1-striding))
		g.upper.Apply(p, done*g.whole.Seconds, weight*min(1, 4*striding))
	}
}
