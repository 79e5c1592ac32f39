package logqueue

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/synctest"
)

func TestAStalledReaderLosesOnlyWhatIsPastTheLimitAndIsToldHowMuch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const lineSize, extra = 1024, 7
		reader, pipe := io.Pipe()
		var w *Writer
		w = New(pipe, func(lines int) { fmt.Fprintln(w, "dropped", lines) })
		var want strings.Builder
		for i := range maxQueued/lineSize + extra {
			line := fmt.Sprintf("%*d\n", lineSize-1, i)
			fmt.Fprint(w, line)
			if i < maxQueued/lineSize {
				want.WriteString(line)
			}
		}
		if err := w.Flush(); err != nil {
			t.Fatal(err)
		}
		go func() { pipe.CloseWithError(w.Flush()) }()
		got, err := io.ReadAll(reader)
		if rest, _ := strings.CutPrefix(string(got), want.String()); err != nil || rest != "dropped 7\n" {
			t.Errorf("after the first megabyte came %.100q: %v", rest, err)
		}
	})
}

func TestAReaderThatHasGoneIsAnErrorOnlyAtTheEnd(t *testing.T) {
	reader, pipe := io.Pipe()
	reader.Close()
	w := New(pipe, func(int) {})
	if _, err := fmt.Fprintln(w, "hello"); err != nil {
		t.Fatal(err)
	}
	if err := w.Flush(); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}
