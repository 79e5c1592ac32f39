package maps

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/tools/quaketest"
)

func floorOf(texture string) string {
	return "{\n\"classname\" \"worldspawn\"\n" + quaketest.Box(-256, -128, -32, 256, 128, 0, texture) + "}\n"
}

var plainFloor = floorOf("stone 0 0 0 1 1")

func quake(t *testing.T, text string) *Map {
	t.Helper()
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 64, 32))); err != nil {
		t.Fatal(err)
	}
	m, err := parseQuake("a.map", []byte(text), assets.Materials(), fstest.MapFS{
		"Textures/Old Brick.PNG": {Data: picture.Bytes()}, "Textures/{bars.png": {Data: picture.Bytes()},
		"Textures/torn.png": {Data: picture.Bytes()[:40]},
	})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestEveryFormOfFaceAndNameGivesTheSameBrush(t *testing.T) {
	for _, texture := range []string{
		"stone 0 0 0 1 1", "128 0 0 0 1 1", "{fence 0 0 0 1 1 // a note", `"two words" 0 0 0 1 1`,
		"e1u1/floor 0 0 0 1 1 0 0 0", "stone [1 0 0 0] [ 0 -1 0 0 ] 0 1 1", "stone [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1 1 0 0",
	} {
		m := quake(t, "\ufeff"+strings.ReplaceAll(floorOf(texture), "\n", "\r\n"))
		want := geom.Box{Min: geom.V(-8, -1, -4), Max: geom.V(8, 0, 4)}
		if b := m.Brushes[0]; b.Shape.Bounds() != want || !b.Solid || len(m.Import.Missing) != 1 || m.Materials[b.Material].Tile == 0 {
			t.Errorf("%s: %v of %q, missing %q", texture, b.Shape.Bounds(), b.Material, m.Import.Missing)
		}
	}
}

func TestTexturesLieAsTheEditorShowsThem(t *testing.T) {
	// At Quake's 256 128 0, in a picture of 64 by 32.
	for alignment, want := range map[string][2]float32{
		"0 0 0 1 1":                         {4, 4},
		"16 8 0 2 -1":                       {2.25, -4.25},
		"0 0 90 1 1":                        {2, -8},
		"[ 0 1 0 32 ] [ 1 0 0 0 ] 45 0.5 2": {4.5, -4},
	} {
		b, mesh := quake(t, floorOf(`"old brick" `+alignment)).Brushes[0], &model.Mesh{}
		b.AddFace(mesh, b.Shape.Faces[5])
		v := mesh.Vertices[slices.IndexFunc(mesh.Vertices, func(v model.Vertex) bool { return v.At == geom.V(8, 0, -4) })]
		if geom.Abs(v.U-want[0])+geom.Abs(v.V-want[1]) > 1e-3 {
			t.Errorf("%s: got %g, %g, want %v", alignment, v.U, v.V, want)
		}
	}
}

func TestToolTexturesSayWhatABrushDoes(t *testing.T) {
	for texture, want := range map[string]string{
		"CLIP 0 0 0 1 1": "barrier true", "sky4 0 0 0 1 1": "barrier true", "special/skip 0 0 0 1 1": "barrier true",
		"cloud 0 0 0 1 1 0 4 0": "barrier true", "*water1 0 0 0 1 1": "water false", "flinch/red 0 0 0 1 1": "red true",
		"trigger 0 0 0 1 1": "", "hint 0 0 0 1 1": "",
	} {
		got := ""
		if m := quake(t, plainFloor+floorOf(texture)); len(m.Brushes) > 1 {
			got = fmt.Sprint(m.Brushes[1].Material, " ", m.Brushes[1].Solid)
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", texture, got, want)
		}
	}
}

func TestABrushWithOneSkyFaceIsDrawnUnlessItSealsTheLevel(t *testing.T) {
	const stone, west, bottom = "stone 0 0 0 1 1", 0, 4
	for name, c := range map[string]struct {
		brush      string
		sky, drawn int
	}{
		"a floor":          {quaketest.Box(512, 0, -8, 768, 256, 0, stone), bottom, 5},
		"a wall within":    {quaketest.Box(0, -128, 0, 8, 128, 128, stone), west, 5},
		"a wall around it": {quaketest.Box(256, -128, 0, 264, 128, 128, stone), west, 0},
		"a roof":           {quaketest.Box(-256, -128, 128, 256, 128, 136, stone), bottom, 0},
	} {
		lines := strings.Split(c.brush, "\n")
		lines[1+c.sky] = strings.Replace(lines[1+c.sky], "stone", "sky1", 1)
		b, drawn := quake(t, plainFloor+`{ "classname" "func_group" `+strings.Join(lines, "\n")+"}").Brushes[1], 0
		for _, face := range b.Shape.Faces {
			if b.MaterialOf(face) != "" {
				drawn++
			}
		}
		if drawn != c.drawn || !b.Solid {
			t.Errorf("%s has %d faces drawn, want %d", name, drawn, c.drawn)
		}
	}
}

func TestOnlyAFenceIsCutOut(t *testing.T) {
	for texture, want := range map[string]bool{"{bars": true, `"old brick"`: false} {
		m := quake(t, floorOf(texture+" 0 0 0 1 1"))
		if got := strings.Contains(m.Materials[m.Brushes[0].Material].Shader.Text, "discard"); got != want {
			t.Errorf("%s: got %t", texture, got)
		}
	}
}

func TestABrokenPictureGetsAStandInAndIsNamed(t *testing.T) {
	m := quake(t, floorOf("torn 0 0 0 1 1"))
	if m.Materials[m.Brushes[0].Material].Tile == 0 || !strings.Contains(fmt.Sprint(m.Import.Broken), "torn.png") {
		t.Errorf("got %q, and %+v", m.Brushes[0].Material, m.Import)
	}
}

func TestEntitiesThatAreLeftOutAreListedWithLineAndReason(t *testing.T) {
	gate := quaketest.Box(0, 0, 0, 8, 8, 8, "trigger 0 0 0 1 1") + "}\n"
	dropped := quake(t, plainFloor+`{ "classname" "monster_dog" "origin" "2000 0 24" }`+"\n"+
		`{ "classname" "trigger_teleport" "target" "nope" `+gate+`{ "classname" "teleporter" `+gate).Import.Dropped
	for i, want := range []string{`line 12: "monster_dog" is in a wall or has no floor`, `line 13: "trigger_teleport" has the target "nope"`, "has no target"} {
		if len(dropped) != 3 || !strings.Contains(dropped[i].Error(), want) {
			t.Errorf("got %v, want %s", dropped, want)
		}
	}
}

const cast = `{ "classname" "info_player_start" "origin" "32 64 40" "angle" "180" "my key" "C:\wads\"
}
{ "classname" "monster_dog" "origin" "96 0 200" "note" "a \"good\" dog" }
{ "classname" "monster_ogre" "origin" "0 0 24" "spawnflags" "1792" }
{ "classname" "light" "origin" "0 0 64" "_color" "255 0 0" }
{ "classname" "func_group" "_tb_type" "_tb_layer" "_tb_id" "1" "_tb_layer_omit_from_export" "1" }
{ "classname" "func_group" "_tb_type" "_tb_group" "_tb_id" "2" "_tb_layer" "1" }
{ "classname" "monster_army" "origin" "0 0 24" "_tb_group" "2" }
`

func TestQuakesEntitiesBecomeOursAndStandOnTheFloor(t *testing.T) {
	m := quake(t, plainFloor+cast)
	if len(m.Entities) != 2 || len(m.Lamps) != 1 || m.Import.Entities != 8 {
		t.Fatalf("got %v and %v of %d", m.Entities, m.Lamps, m.Import.Entities)
	}
	dog, player := m.Entities[0], m.Entities[1]
	if dog.Class != "rusher" || dog.At.Dist(geom.V(3, 0, 0)) > 0.02 {
		t.Errorf("the dog is %v", dog)
	}
	if player.At.Dist(geom.V(1, 0, -2)) > 0.02 || geom.Heading(player.Yaw, 0).Dist(geom.V(-1, 0, 0)) > 0.01 {
		t.Errorf("the player is %v", player)
	}
}

func TestAMapWithoutAStartGetsOneAndFlatBrushesAreCounted(t *testing.T) {
	m := quake(t, plainFloor+`{ "classname" "func_detail" `+quaketest.Box(0, 0, 8, 8, 8, 8, "a 0 0 0 1 1")+"{ } }")
	if e := m.Entities[0]; e.Class != "player" || e.At.Len() > 0.02 || m.Import.Degenerate != 2 || m.Import.Brushes != 3 {
		t.Errorf("got %v, and %+v", e, m.Import)
	}
}

func TestAMistakeInAMapFileNamesItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                                   "a.map: the map has nothing to stand on",
		"version = 1":                        `a.map:1: expected "{", but found "version"`,
		plainFloor[:60]:                      "a.map:4: expected",
		floorOf("a 0 0 nan 1 1"):             `a.map:4: expected a number, but found "nan"`,
		"{\n\"a":                             "a.map:2: the quote is never closed",
		"{\n{\npatchDef2\n{":                 "a.map:3: patchDef2 is not supported",
		strings.Repeat("{}", maxEntities+10): "more entities than the limit",
	} {
		if _, err := parseQuake("a.map", []byte(text), assets.Materials()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestPublishedMapsAreCountedAsInTheirFiles(t *testing.T) {
	const data = "../../shared/data"
	table, err := os.ReadFile(filepath.Join(data, "expected.tsv"))
	if err != nil {
		t.Skip("the shared data is absent")
	}
	for row := range strings.Lines(string(table)) {
		if file, want, _ := strings.Cut(strings.TrimSpace(row), "\t"); strings.HasSuffix(file, ".map") {
			m, err := Load(filepath.Join(data, file))
			if err != nil {
				t.Fatal(err)
			}
			if got := fmt.Sprintf("entities=%d brushes=%d", m.Import.Entities, m.Import.Brushes); got != want || m.Import.Degenerate > 0 {
				t.Errorf("%s: got %s with %d degenerate, want %s", file, got, m.Import.Degenerate, want)
			}
		}
	}
}

func FuzzQuake(f *testing.F) {
	f.Add(plainFloor + cast)
	f.Add(floorOf("*lava [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1 8 0 0"))
	for _, class := range []string{"func_door", "func_door_secret", "func_plat", "func_train", "trigger_teleport"} {
		f.Add(plainFloor + `{ "classname" "` + class + `" "angle" "-1" "target" "a" ` + quaketest.Box(0, 0, 0, 64, 64, 8, "wood 0 0 0 1 1") +
			`} { "classname" "path_corner" "targetname" "a" "target" "a" "origin" "1 2 3" }`)
	}
	materials := assets.Materials()
	f.Fuzz(func(t *testing.T, text string) {
		m, err := parseQuake("a.map", []byte(text), materials)
		if err == nil && !slices.ContainsFunc(m.Entities, func(e Entity) bool { return e.Class == "player" && e.At.Len() < 4*maxCoordinate }) {
			t.Error("it has no start")
		}
	})
}
