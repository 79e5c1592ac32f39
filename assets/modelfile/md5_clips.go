package modelfile

import (
	"fmt"
	"maps"
	"math"
	"math/bits"
	"path"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

const maxMD5Keys = 4_000_000 // frames times joints, in all of a mesh's animations

// md5Track is one joint's data in an animation: its translation and then its rotation, as six numbers.
type md5Track struct {
	base  [6]float32
	moved uint // a bit for each number that the frames replace
	first int  // where in a frame those begin
}

// md5Clips reads the animations in the mesh's folder that were made for its skeleton.
func md5Clips(files *fileResolver, skeleton model.Skeleton) (clips []model.Clip) {
	var mismatched []string
	keys := maxMD5Keys
	for _, file := range slices.Sorted(maps.Values(files.list(path.Dir(files.name)))) {
		if !strings.EqualFold(path.Ext(file), ".md5anim") || strings.HasPrefix(path.Base(file), ".") {
			continue
		}
		data, err := assets.Read(files.files, file, maxMegabytes)
		if err != nil {
			files.warnOnce(err)
			continue
		}
		w := md5Lexer(assets.Where(files.files, file), data)
		switch clip, fits := readMD5Clip(w, skeleton, &keys); {
		case w.err != nil:
			files.warnOnce(w.err)
		case fits:
			clip.Name = strings.TrimSuffix(path.Base(file), path.Ext(file))
			clips = append(clips, clip)
		default:
			mismatched = append(mismatched, w.where)
		}
	}
	if len(clips) == 0 && len(mismatched) > 0 { // if some fit, the others just belong to another mesh
		files.warnOnce(fmt.Errorf("%s: its joints are not those of %s", mismatched[0], path.Base(files.name)))
	}
	return clips
}

// readMD5Clip reads an animation, unless it is for another skeleton, and subtracts its keys from keysLeft.
func readMD5Clip(w *lexer, skeleton model.Skeleton, keysLeft *int) (clip model.Clip, fits bool) {
	w.expect("numFrames")
	frames := w.integer("a number of frames", 1, *keysLeft/len(skeleton))
	w.expect("numJoints")
	if w.integer("a number of joints", 0, math.MaxInt32) != len(skeleton) {
		return clip, false
	}
	w.expect("frameRate")
	rate := w.number()
	if rate < 0.01 || rate > 10_000 {
		w.fail("frameRate must be from 0.01 to 10000")
	}
	w.expect("numAnimatedComponents")
	frame := make([]float32, w.integer("a number of components", 0, 6*len(skeleton)))
	tracks, fits := readMD5Tracks(w, skeleton, len(frame))
	if !fits {
		return clip, false
	}
	for joint := range tracks {
		clip.Channels = append(clip.Channels, model.Channel{Joint: joint, Property: model.Translation}, model.Channel{Joint: joint, Property: model.Rotation})
	}
	var times []float32
	for f := 0; f < frames && w.err == nil; f++ {
		w.expect("frame")
		w.next()
		w.expect("{")
		for i := range frame {
			frame[i] = w.number()
		}
		w.expect("}")
		clip.Seconds = float32(f) / rate
		times = append(times, clip.Seconds)
		*keysLeft -= len(tracks)
		for joint, track := range tracks {
			at, turn := track.sample(frame)
			moves, turns := &clip.Channels[2*joint], &clip.Channels[2*joint+1]
			moves.Values = append(moves.Values, [4]float32{at.X, at.Y, at.Z})
			turns.Values = append(turns.Values, [4]float32{turn.X, turn.Y, turn.Z, turn.W})
		}
	}
	for i := range clip.Channels {
		clip.Channels[i].Times = times
	}
	return clip, true
}

func readMD5Tracks(w *lexer, skeleton model.Skeleton, components int) (tracks []md5Track, fits bool) {
	w.expect("hierarchy")
	w.expect("{")
	for _, joint := range skeleton {
		if !strings.EqualFold(w.text(), joint.Name) || w.integer("a parent joint", model.NoParent, len(skeleton)) != joint.Parent {
			return nil, false
		}
		track := md5Track{moved: uint(w.integer("flags", 0, 63))}
		if track.moved == 0 {
			w.next()
		} else {
			track.first = w.integer("a first component", 0, components-bits.OnesCount(track.moved))
		}
		tracks = append(tracks, track)
	}
	w.expect("}")
	if w.accept("bounds") {
		w.skipBlock("{", "}")
	}
	w.expect("baseframe")
	w.expect("{")
	for i := range tracks {
		at, turn := md5Vector(w), md5Vector(w)
		tracks[i].base = [6]float32{at.X, at.Y, at.Z, turn.X, turn.Y, turn.Z}
	}
	w.expect("}")
	return tracks, w.err == nil
}

// sample returns the joint's translation and rotation in a frame, relative to its parent.
func (t md5Track) sample(frame []float32) (geom.Vec3, geom.Quat) {
	x, next := t.base, t.first
	for i := range x {
		if t.moved&(1<<i) != 0 {
			x[i] = frame[next]
			next++
		}
	}
	return md5Axes(geom.V(x[0], x[1], x[2])), md5Rotation(geom.V(x[3], x[4], x[5]))
}
