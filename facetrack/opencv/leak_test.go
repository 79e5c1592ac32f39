//go:build cgo && !nocv && matprofile

package opencv_test

import (
	"fmt"
	"os"
	"testing"

	"gocv.io/x/gocv"
)

// TestMain fails the run if any test leaves a Mat open. gocv counts them only
// under go test -tags matprofile, which compiles it anew.
func TestMain(m *testing.M) {
	code := m.Run()
	if open := gocv.MatProfile.Count(); open > 0 {
		fmt.Printf("FAIL: %d Mats are left open\n", open)
		code = 1
	}
	os.Exit(code)
}
