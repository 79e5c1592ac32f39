package modelfile_test

import (
	"fmt"
	"image/color"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/assets/modelfile"
	"github.com/flinch-game/flinch/geom"
)

// md5Flag faces forward. Its last vertex is on the joint "top", which is turned a quarter about the vertical.
const md5Flag = `MD5Version 10
commandline "export "flag" -x"
numJoints 2
numMeshes 1
joints {
	"foot" -1 ( 0 0 0 ) ( 0 0 0 ) // the root
	"top" 0 ( 0 0 2 ) ( 0 0 -0.70710678 )
}
mesh {
	shader "models/flags/Cloth"
	numverts 3
	vert 0 ( 0 1 ) 0 5
	vert 1 ( 1 1 ) 5 1
	vert 2 ( 0 0.25 ) 6 1
	numtris 1
	tri 0 0 2 1
	numweights 7
	weight 0 0 0.1 ( 0 0 0 )
	weight 1 0 0.2 ( 0 0 0 )
	weight 2 1 0.3 ( 0 0 -2 )
	weight 3 0 0.2 ( 0 0 0 )
	weight 4 0 0.2 ( 0 0 0 )
	weight 5 0 1 ( 0 1 0 )
	weight 6 1 1 ( 1 0 0 )
}`

const md5Wave = `MD5Version 10
commandline ""
numFrames 2
numJoints 2
frameRate 4
numAnimatedComponents 2
hierarchy { "foot" -1 0 0 "top" 0 36 0 }
bounds { ( 0 0 0 ) ( 1 1 1 ) ( 0 0 0 ) ( 1 1 1 ) }
baseframe { ( 0 0 0 ) ( 0 0 0 ) ( 0 0 2 ) ( 0 0 0 ) }
frame 0 { 2 -0.70710678 }
frame 1 { 3 0 }`

func TestAnMD5MeshStandsUpAndFacesForward(t *testing.T) {
	mesh := inspectText(t, "a.md5mesh", md5Flag).Model.Mesh
	if v := mesh.Vertices[mesh.Indices[2]]; !vectorsAgree(v.At, geom.V(1, 2, 0)) || !vectorsAgree(v.Normal, geom.V(0, 0, 1)) || v.V != 0.75 {
		t.Errorf("the top vertex is %+v", v)
	}
	b := mesh.Skin[mesh.Indices[0]]
	if b.Joints[0] != 1 || geom.Abs(b.Weights[0]-1.0/3) > 1e-6 || geom.Abs(b.Weights[3]-2.0/9) > 1e-6 {
		t.Errorf("five weights became %+v", b)
	}
}

func TestTheAnimationsThatFitAnMD5MeshBecomeItsClips(t *testing.T) {
	f := inspectText(t, "a.md5mesh", md5Flag, "Wave.MD5ANIM", md5Wave, "cloth.png", onePixelPNG(color.NRGBA{}),
		"other.md5anim", strings.Replace(md5Wave, "top", "tail", 1), "cut.md5anim", md5Wave[:len(md5Wave)-3])
	m := f.Model
	if got := fmt.Sprint(f.Warnings); len(m.Clips) != 1 || got != "[cut.md5anim:11: the file ends where a number should be]" {
		t.Fatalf("got %d clips, and warnings %s", len(m.Clips), got)
	}
	for seconds, want := range map[float32]geom.Vec3{0: geom.V(1, 2, 0), 0.25: geom.V(0, 3, 1)} {
		posture := m.Skeleton.Rest(nil)
		m.Clip("Wave").Apply(posture, seconds, 1)
		if got := m.Mesh.Deform(nil, m.Skeleton.Skin(nil, posture))[m.Mesh.Indices[2]].At; !vectorsAgree(got, want) {
			t.Errorf("at %g s the top is at %v, want %v", seconds, got, want)
		}
	}
}

func TestAnMD5ShaderNamesItsTexture(t *testing.T) {
	for file, found := range map[string]bool{"gun/cloth.png": true, "models/flags/cloth_d.png": true, "gun/skin.png": true, "gun/else.png": false} {
		f := inspectText(t, "gun/a.md5mesh", md5Flag, file, onePixelPNG(color.NRGBA{}))
		if (f.Model.Parts[0].Material.Texture != nil) != found || (len(f.Warnings) == 0) != found {
			t.Errorf("with %s, the warnings are %v", file, f.Warnings)
		}
	}
}

func TestABadMD5MeshIsRefusedByLine(t *testing.T) {
	with := func(old, replacement string) string { return strings.Replace(md5Flag, old, replacement, 1) }
	wantTextErrors(t, "a.md5mesh", map[string]string{
		with("Version 10", "Version 6"):        `a.md5mesh:1: MD5 version "6" is not supported`,
		with("numJoints 2", "numJoints 999"):   "a.md5mesh:3: found \"999\" where a number of joints from 1 to 256",
		with(`"top" 0`, `"top" 1`):             "a.md5mesh:7: found \"1\" where a parent joint",
		with("numverts 3", "numverts 3000000"): "a.md5mesh:11: numverts is 3000000, but the file ends",
		with("0 2 1", "0 2 3"):                 "a.md5mesh:16: found \"3\" where a vertex",
		with(") 6 1", ") 6 2"):                 "needs weight 7, but there are 7",
	})
	for end := range len(md5Flag) {
		if _, err := modelfile.Load(textFiles("a.md5mesh", md5Flag[:end]), "a.md5mesh"); err == nil {
			t.Errorf("its first %d bytes were taken for a whole file", end)
		}
	}
}

func FuzzMD5(f *testing.F) {
	f.Add(md5Flag, md5Wave)
	f.Fuzz(func(t *testing.T, mesh, animation string) { fuzzText(t, "a.md5mesh", mesh, "a.md5anim", animation) })
}
