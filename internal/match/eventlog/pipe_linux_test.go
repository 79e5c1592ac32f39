package eventlog

import (
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/sim"
)

func TestALogThatNeverWaitsDropsEventsWhileItsPipeIsFull(t *testing.T) {
	reader, pipe, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	defer pipe.Close()
	log, err := Open(fmt.Sprint("/dev/fd/", pipe.Fd()))
	if err != nil {
		t.Fatal(err)
	}
	dropped := make(chan int, 1)
	log.NeverWait(func(lines int) { dropped <- lines })
	const written = 40
	for range written {
		log.Write(1, sim.Fire{Weapon: strings.Repeat("a", 100_000)})
	}
	go func() { _, _ = io.Copy(io.Discard, reader) }()
	if lines := <-dropped; lines >= written {
		t.Errorf("all %d lines were dropped", lines)
	}
	if err := log.Close(); err != nil {
		t.Error(err)
	}
}
