package server

import (
	"fmt"
	"io"
	"log/slog"
	"os"
	"slices"
	"testing"
)

// serveIfAsked imitates `flinch serve`, as Spawn runs the test's own program.
func serveIfAsked() {
	if len(os.Args) < 2 || os.Args[1] != "serve" {
		return
	}
	fmt.Fprintln(os.Stderr, "flinch: a warning")
	if slices.Contains(os.Args, "nowhere") {
		fmt.Fprintln(os.Stderr, "flinch: unknown map")
		os.Exit(1)
	}
	slog.New(slog.NewJSONHandler(os.Stdout, nil)).Info(listening, "address", "here", "fingerprint", os.Getenv(PasswordVariable))
	_, _ = io.Copy(io.Discard, os.Stdin)
	os.Exit(0)
}

func TestAChildSaysWhereItListensOrWhyItCannot(t *testing.T) {
	child := must(Spawn(t.Context(), "sesame", "field"))
	child.Close()
	if child.Address != "here" || child.Fingerprint != "sesame" {
		t.Errorf("got %+v", child)
	}
	if _, err := Spawn(t.Context(), "", "nowhere"); err == nil || err.Error() != "unknown map" {
		t.Errorf("got %v", err)
	}
}
