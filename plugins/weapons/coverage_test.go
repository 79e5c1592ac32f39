package weapons

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

const columns, rows = 160, 90

// picture holds one over the depth of the view model at each pixel, or zero.
type picture [columns * rows]float32

// rasterise draws the front faces of a rig's gun and gloves.
func rasterise(r *rig, joints []geom.Mat4) *picture {
	var p picture
	focal := rows / 2 * geom.Cos(scene.HeldFOV/2) / geom.Sin(scene.HeldFOV/2)
	for _, m := range []*model.Mesh{r.Mesh, r.gloves} {
		posed := m.Deform(nil, joints)
		project := func(i uint32) geom.Vec3 {
			at := posed[i].At
			near := 1 / max(-at.Z, 0.01)
			return geom.V(columns/2+focal*at.X*near, rows/2+focal*at.Y*near, near)
		}
		for t := range slices.Chunk(m.Indices, 3) {
			a, b, c := project(t[0]), project(t[1]), project(t[2])
			box := geom.BoxAround(a, b, c)
			for y := max(0, int(box.Min.Y)); y < min(rows, int(box.Max.Y)+1); y++ {
				for x := max(0, int(box.Min.X)); x < min(columns, int(box.Max.X)+1); x++ {
					at := geom.V(float32(x)+0.5, float32(y)+0.5, 0)
					edge := func(from, to geom.Vec3) float32 { return to.Sub(from).Cross(at.Sub(from)).Z }
					if u, v, w := edge(b, c), edge(c, a), edge(a, b); min(u, v, w) > 0 {
						p[y*columns+x] = max(p[y*columns+x], (u*a.Z+v*b.Z+w*c.Z)/(u+v+w))
					}
				}
			}
		}
	}
	return &p
}

func (p *picture) coveredPercent() (percent float32) {
	for _, near := range p {
		if near > 0 {
			percent += 100.0 / columns / rows
		}
	}
	return percent
}

func TestEachGunCoversLittleOfTheScreenWithFewTriangles(t *testing.T) {
	const maxPercent, maxZoomedPercent, maxTriangles = 6.5, 7.5, 1300
	for build := range builds {
		r := newRig(&plugins.Weapon{Build: build})
		r.removeHiddenFaces()
		percent := rasterise(r, r.Skeleton.Skin(nil, r.Skeleton.Rest(nil))).coveredPercent()
		p := r.Skeleton.Rest(nil)
		r.zoom.Apply(p, r.zoom.Seconds, 1)
		zoomed := rasterise(r, r.Skeleton.Skin(nil, p)).coveredPercent()
		triangles := (len(r.Mesh.Indices) + len(r.gloves.Indices)) / 3
		t.Logf("the %s covers %.1f%%, or %.1f%% zoomed in, with %d triangles", build, percent, zoomed, triangles)
		if percent < 3 || percent > maxPercent || zoomed > maxZoomedPercent || triangles > maxTriangles {
			t.Errorf("the %s is over its budget", build)
		}
	}
}

// play poses a rig at random moments of running, turning, firing, reloading and drawing.
func play(t *testing.T, r *rig, moments int, maxZoom float32, look func(joints []geom.Mat4)) {
	t.Helper()
	g, rng := newGallery(t, "", pistol), rand.New(rand.NewPCG(1, 2))
	g.Run(1)
	f, vm := g.frame(t), &viewModel{}
	f.Comfort.Bob = true
	for range moments {
		vm.motion = motion{kick: 2 * fireSeconds * (rng.Float32() - 0.5), bobPhase: rng.Float32(), bobAmount: 1, yaw: rng.Float32() - 0.5, pitch: rng.Float32() - 0.5}
		f.Zoom = min(maxZoom, 2*rng.Float32())
		f.Look.Lean = 2*rng.Float32() - 1
		held := inventory{Doing: weaponState(rng.IntN(int(drawing) + 1)), Since: f.Now.Tick() - sim.Tick(rng.IntN(60))}
		held.Until = held.Since + 60
		look(r.Skeleton.Skin(nil, vm.pose(f, r, &held)))
	}
}

func TestNoAnimationBringsAGunOrAHandNearTheCrosshair(t *testing.T) {
	const minDegrees = 7
	for build := range builds {
		r, nearest := newRig(&plugins.Weapon{Build: build}), float32(90)
		var posed []model.Vertex
		play(t, r, 200, 0, func(joints []geom.Mat4) {
			for _, m := range []*model.Mesh{r.Mesh, r.gloves} {
				posed = m.Deform(posed, joints)
				for _, v := range posed {
					nearest = min(nearest, geom.Atan2(geom.V(v.At.X, v.At.Y, 0).Len(), -v.At.Z)/geom.Degree)
				}
			}
		})
		if nearest < minDegrees {
			t.Errorf("the %s comes within %.1f degrees of it", build, nearest)
		}
	}
}

func TestRemovingHiddenFacesLeavesNoHole(t *testing.T) {
	for build := range builds {
		whole, trimmed := newRig(&plugins.Weapon{Build: build}), newRig(&plugins.Weapon{Build: build})
		trimmed.removeHiddenFaces()
		changed := 0
		play(t, whole, 40, 1, func(joints []geom.Mat4) {
			want, got := rasterise(whole, joints), rasterise(trimmed, joints)
			for i := range want {
				if want[i] != got[i] {
					changed++
				}
			}
		})
		if changed > 0 {
			t.Errorf("%d pixels of the %s have changed", changed, build)
		}
	}
}
