package headtrack

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/flinch-game/flinch/facetrack/capture"
)

var errDead = errors.New("gives no picture")

// withFaults returns a backend whose cameras fail as given, and the list of those that it has been asked to open.
func withFaults(faults map[string]error, onOpen func()) (capture.Backend, *[]string) {
	var opened []string
	return capture.Backend{Open: func(name string) (capture.Source, error) {
		opened = append(opened, name)
		onOpen()
		return nil, faults[name]
	}}, &opened
}

func TestTheFirstCameraThatDeliversIsKept(t *testing.T) {
	backend, opened := withFaults(map[string]error{"0": errDead}, func() {})
	cameras := []capture.Camera{{Index: 0, Name: "dead"}, {Index: 1, Err: capture.ErrCameraBusy}, {Index: 2, Name: "good"}, {Index: 3}}
	_, name, err := openFirst(t.Context(), backend, cameras)
	if err != nil || name != "good" || !slices.Equal(*opened, []string{"0", "2"}) {
		t.Errorf("got %q and %v, after opening %v", name, err, *opened)
	}
	if _, name, err := openFirst(t.Context(), backend, cameras[:2]); name != "" || !errors.Is(err, capture.ErrCameraBusy) {
		t.Errorf("with a dead camera before a busy one, got %q and %v", name, err)
	}
}

func TestNoFurtherCameraIsSwitchedOnOnceTheWebcamIsOff(t *testing.T) {
	ctx, switchOff := context.WithCancel(t.Context())
	backend, opened := withFaults(map[string]error{"0": errDead}, switchOff)
	if _, _, err := openFirst(ctx, backend, []capture.Camera{{Index: 0}, {Index: 1}}); err == nil || len(*opened) != 1 {
		t.Errorf("got %v, after opening %v", err, *opened)
	}
}
