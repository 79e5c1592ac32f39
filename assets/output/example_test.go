package output_test

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/flinch-game/flinch/assets/output"
)

// A subcommand writes its own format again and again, but never over a file of another kind.
func Example() {
	folder, _ := os.MkdirTemp("", "example")
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "scores.csv")

	scores := output.Magic("a table of scores", "name,score\n")
	fmt.Println(output.Write(path, scores, output.Bytes([]byte("name,score\nAda,3\n"))))
	fmt.Println(output.Write(path, scores, output.Bytes([]byte("name,score\nAda,4\n"))))
	fmt.Println(output.Check(path, output.PNG()) != nil)
	// Output:
	// <nil>
	// <nil>
	// true
}
