package tomldoc_test

import (
	"fmt"

	"github.com/flinch-game/flinch/assets/tomldoc"
)

// A reader asks for every key that it knows, and checks for problems once, at the end.
func Example() {
	file, err := tomldoc.Parse("turret.toml", []byte("Barrels = 2\nrnage = 40\n"))
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(file.Integer("barrels", 1, 1, 8), file.Number("range", 25, 1, 100))
	file.RejectUnread()
	fmt.Println(file.Err())
	// Output:
	// 2 25
	// turret.toml:2: unknown key "rnage" (did you mean "range"?)
}
