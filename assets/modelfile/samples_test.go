package modelfile_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/modelfile"
)

func TestThePublicSamplesHaveWhatTheirTableSays(t *testing.T) {
	const folder = "../../../shared/data"
	table, err := os.ReadFile(folder + "/expected.tsv")
	if err != nil {
		t.Skip("the public test data is not in ../shared/data")
	}
	for row := range strings.Lines(string(table)) {
		name, expected, _ := strings.Cut(row, "\t")
		if !modelfile.Supported(name) {
			continue
		}
		f, err := modelfile.Load(assets.Folder(folder), name)
		if err != nil {
			t.Error(err)
			continue
		}
		got := fmt.Sprintf("triangles=%d joints=%d animations=%d ", f.Triangles, f.Joints, len(f.Model.Clips))
		for fact := range strings.FieldsSeq(expected) {
			if !strings.Contains(got, fact+" ") {
				t.Errorf("%s: got %s, want %s", name, got, fact)
			}
		}
	}
}
