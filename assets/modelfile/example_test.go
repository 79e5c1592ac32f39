package modelfile_test

import (
	"fmt"
	"testing/fstest"

	"github.com/flinch-game/flinch/assets/modelfile"
)

func Example() {
	files := fstest.MapFS{"models/sail.obj": {Data: []byte("v 0 0 0\nv 2 0 0\nv 0 3 0\nf 1 2 3\n")}}
	f, err := modelfile.Load(files, "models/sail.obj")
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(f.Model.Mesh.Bounds().Size(), len(f.Warnings))
	// Output: {2 3 0} 0
}
