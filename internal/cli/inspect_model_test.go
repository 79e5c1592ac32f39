package cli_test

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

func TestAModelIsInspectedWithFilesFromFoldersAboveItAndWarnsOfWhatIsMissing(t *testing.T) {
	folder := t.TempDir()
	err := os.CopyFS(folder, fstest.MapFS{
		"Buffers/corners.bin": {Data: []byte("\x00\x00\x00\x02\x00\x00\x00\x03\x00")},
		"my models/sail.GLTF": {Data: []byte(`{"asset": {"version": "2.0"}, "buffers": [{"uri": "../buffers/corners.bin"}],
			"bufferViews": [{"byteLength": 9}], "accessors": [{"bufferView": 0, "componentType": 5121, "type": "VEC3", "count": 3}],
			"images": [{"uri": "../cloth.png"}], "textures": [{"source": 0}],
			"materials": [{"name": "cloth", "doubleSided": true, "normalTexture": {"index": 0}}],
			"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}], "nodes": [{"mesh": 0}], "animations": [{"name": "Flap"}]}`)},
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder + "/my models")
	stdout, stderr, status := flinch(t, "inspect", "sail.GLTF", "--json")
	want := `{"kind":"model","triangles":1,"joints":0,"animations":["Flap"],"materials":["cloth"],"size":[2,3,0],`
	if status != 0 || !strings.HasPrefix(stdout, want) || !strings.Contains(stderr, "warning: sail.GLTF: image 0: ../cloth.png: no such file") {
		t.Errorf("got status %d, %s and %q", status, stdout, stderr)
	}
	if _, stderr, status := flinch(t, "shot", "sail.GLTF", "--out", "x.png", "--clip", "flop"); status != 1 || !strings.Contains(stderr, `"Flap"`) {
		t.Errorf("got status %d and %q", status, stderr)
	}
}
