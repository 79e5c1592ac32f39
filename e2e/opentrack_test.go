//go:build linux && cgo

package e2e

import (
	"encoding/binary"
	"math/rand/v2"
	"net"
	"sync/atomic"
	"testing"
	"time"
)

// tracker is a fake opentrack: it sends a pose a hundred times a second, unless that is nil.
// The pose has a real tracker's jitter, except while it is frozen.
type tracker struct {
	address string
	pose    atomic.Pointer[[6]float64]
	frozen  atomic.Bool
}

func startTracker(t *testing.T) *tracker {
	t.Helper()
	sender, err := net.ListenPacket("udp", "127.0.0.1:0")
	must(t, err)
	// The sender holds this port on one loopback address, so no other test has it on the next.
	to := &net.UDPAddr{IP: net.IPv4(127, 0, 0, 2), Port: sender.LocalAddr().(*net.UDPAddr).Port}
	tr := &tracker{address: to.String()}
	tr.pose.Store(&[6]float64{})
	go func() {
		defer sender.Close()
		for tick := time.Tick(10 * time.Millisecond); t.Context().Err() == nil; <-tick {
			if pose := tr.pose.Load(); pose != nil {
				sent := *pose
				if !tr.frozen.Load() {
					sent[0] += 0.01 * rand.Float64()
				}
				datagram, _ := binary.Append(nil, binary.LittleEndian, sent)
				_, _ = sender.WriteTo(datagram, to)
				_, _ = sender.WriteTo([]byte("noise"), to)
			}
		}
	}()
	return tr
}

func TestOpentrackLeansThePlayerAndLeavesTheWebcamClosed(t *testing.T) {
	m := newMachine(t)
	m.write(settingsFile, "[plugins.headtrack]\nsource = 'webcam'\nfree_look = true\n")
	camera := m.plugWebcam()
	tr := startTracker(t)
	g := m.playIn(yard, "--opentrack", tr.address)
	g.watch(secondsToFindCentre, leansLeft, leansRight)

	tr.pose.Store(&[6]float64{0: 15})
	g.await(leansLeft)
	tr.pose.Store(&[6]float64{1: -15, 3: 30})
	g.await(ducks, turnsRight)
	tr.pose.Store(nil)
	g.await(isUpright)
	if camera.wasOpened() {
		t.Error("the camera was opened")
	}
}

func TestWithABusyOpentrackAddressTheGamePlaysOn(t *testing.T) {
	m := newMachine(t)
	taken, err := net.ListenPacket("udp", "127.0.0.1:0")
	must(t, err)
	defer taken.Close()
	m.expectPlaysOn(m.playIn(yard, "--opentrack", taken.LocalAddr().String()), "opentrack.*"+taken.LocalAddr().String())
}
