package bake

import (
	"context"
	"runtime"
	"sync/atomic"
)

// phase is a part of a bake that reports its progress and can be cancelled.
type phase struct {
	ctx      context.Context
	report   func(done float32)
	from, to float32 // These are the shares of the whole bake that are done before and after it.
}

// inParallel runs count jobs on all cores, and reports their progress. Once the context has ended, it skips the rest.
func (p phase) inParallel(count int, do func(i int)) {
	var finished atomic.Int64
	inParallel(count, func(i int) {
		if p.ctx.Err() != nil {
			return
		}
		do(i)
		share := float32(finished.Add(1)) / float32(count)
		p.report(p.from + (p.to-p.from)*share)
		runtime.Gosched() // The window's goroutine would otherwise wait for a core after each call to OpenGL.
	})
}
