//go:build !windows

package app

import (
	"io"
	"os"
)

// console returns where complaints go, and what to do if the program then fails.
func console() (stderr io.Writer, failed func()) { return os.Stderr, func() {} }
