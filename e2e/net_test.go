//go:build linux && cgo

package e2e

import (
	"bufio"
	"context"
	"encoding/json"
	"image"
	"io"
	"math"
	"testing"
)

const duel = "testdata/duel.toml"

// serve starts the static build's server on a free port of loopback. Its stop sends SIGTERM, and returns the exit status.
func (m *machine) serve(args ...string) (address string, stop func() int) {
	m.t.Helper()
	return m.serveWith(staticFlinch, args...)
}

func (m *machine) serveWith(program string, args ...string) (address string, stop func() int) {
	t := m.t
	t.Helper()
	ctx, terminate := context.WithCancel(context.Background())
	cmd := m.command(ctx, program, append([]string{"serve", "--listen", "127.0.0.1:0", "--json"}, args...)...)
	cmd.Stderr = t.Output()
	log, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	stop = func() int {
		terminate()
		_, _ = io.Copy(io.Discard, log)
		_ = cmd.Wait()
		return cmd.ProcessState.ExitCode()
	}
	t.Cleanup(func() { stop() })
	for lines := bufio.NewScanner(log); lines.Scan(); {
		var line struct{ Address string }
		must(t, json.Unmarshal(lines.Bytes(), &line))
		if line.Address != "" {
			return line.Address, stop
		}
	}
	t.Fatal("the server ended before it listened")
	return "", nil
}

func peer(name, what string, holds func(event) bool) condition {
	return condition{name + " to " + what, func(e event) bool { return e.Event == "peer" && e.Name == name && holds(e) }}
}

// topOfSuit returns the middle of the highest rows in which a picture has strong colour, away from the HUD. On a grey map, that is a helmet.
func topOfSuit(t *testing.T, img image.Image) (x float64) {
	t.Helper()
	const rows, strong = 6, 60
	var sum, count, found float64
	for y := 100; y < 160 && found < rows; y++ {
		before := count
		for x := 160; x < 320; x++ {
			if r, g, b := rgb(img, x, y); max(r, g, b)-min(r, g, b) > strong {
				sum += float64(x)
				count++
			}
		}
		if count > before {
			found++
		}
	}
	if found < rows {
		t.Fatal("there is no other player in the picture")
	}
	return sum / count
}

func TestOnePlayerLeansOnTheWebcamAndTheOtherSeesIt(t *testing.T) {
	here := newMachine(t)
	there := anotherMachine(t)
	address, stopServer := here.serve(duel, "--mode", "deathmatch", "--without", "audio")

	camera := here.plugWebcam()
	ada := here.play("join", address, "--map", duel, "--name", "Ada", "--camera", "0")
	ada.await(state("play"), device("camera", true))
	bob := there.play("join", address, "--map", duel, "--name", "Bob", "--camera", "off")
	bob.await(state("play"))
	there.xdotool("key", "t")
	bob.await(state("chat"))
	there.xdotool("type", "Lean left!")
	there.xdotool("key", "Return")
	ada.await(condition{"Bob's line of chat", func(e event) bool { return e.Event == "chat" && e.Name == "Bob" && e.Text == "Lean left!" }})
	ada.watch(secondsToFindCentre, leansLeft, leansRight)

	bob.await(peer("Ada", "stand upright", func(e event) bool { return math.Abs(e.Lean) < 0.2 }))
	upright := topOfSuit(t, there.screenshot(bob))
	camera.moveFace(faceWidth)
	bob.await(peer("Ada", "lean left", func(e event) bool { return e.Lean < -0.9 }))
	// They face each other, so her left is his right. Half a metre at four metres is about 28 pixels.
	if leaning := topOfSuit(t, there.screenshot(bob)); leaning-upright < 20 || leaning-upright > 45 {
		t.Errorf("in Bob's picture, Ada's helmet went from column %.0f to %.0f", upright, leaning)
	}

	if status := stopServer(); status != 0 {
		t.Errorf("the server ended with status %d", status)
	}
	ada.await(state("start"))
	bob.await(state("start"))
}
