//go:build !unix

package cputime

import "time"

var start = time.Now()

// Process returns 0, as the CPU time that the process has used is not known here.
func Process() time.Duration { return 0 }

// Thread returns the elapsed time.
func Thread() time.Duration { return time.Since(start) }
