package bake

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/flinch-game/flinch/maps"
)

func smallYard(t *testing.T) *maps.Map {
	t.Helper()
	m, err := maps.Parse("yard", []byte("box = [{at = [0, -1, 0], size = [3, 1, 3]}]\nentity = [{class = 'player', at = [0, 0, 0]}]"))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestABakeReportsItsProgressInSmallSteps(t *testing.T) {
	var mutex sync.Mutex
	shares := []float32{0}
	_, err := MapContext(t.Context(), smallYard(t), func(done float32) {
		mutex.Lock()
		defer mutex.Unlock()
		shares = append(shares, done)
	})
	slices.Sort(shares)
	if last := shares[len(shares)-1]; err != nil || last != 1 {
		t.Fatalf("the bake ended at %v, with %v", last, err)
	}
	for i := 1; i < len(shares); i++ {
		if shares[i]-shares[i-1] > 0.2 {
			t.Errorf("the progress leaps from %v to %v", shares[i-1], shares[i])
		}
	}
}

func TestACancelledBakeStartsNoMoreWork(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	var jobs atomic.Int64
	_, err := MapContext(ctx, smallYard(t), func(float32) {
		cancel()
		jobs.Add(1)
	})
	if !errors.Is(err, context.Canceled) || jobs.Load() > int64(runtime.GOMAXPROCS(0)) {
		t.Errorf("got %v after %d jobs", err, jobs.Load())
	}
}
