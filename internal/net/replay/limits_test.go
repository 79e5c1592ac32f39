package replay

import (
	"archive/zip"
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/internal/net/replication"
	"github.com/flinch-game/flinch/sim"
)

func TestEmptyNotesCannotFillMemory(t *testing.T) {
	data, _ := newRig(t).record(10)
	var p packer
	data = bytes.TrimSuffix(data, p.pack(endChunk, 0, nil))
	for _, count := range []int{200_000, 2_000_000} {
		notes := p.pack(notesChunk, 10, []byte("["+strings.Repeat("{},", count)+"{}]"))
		f, err := readBytes(slices.Concat(data, bytes.Repeat(notes, 20)))
		must(t, err)
		if kept := len(f.Matches[0].Notes); kept > 1_300_000 || kept == 0 && f.Damage == nil {
			t.Errorf("of chunks of %d notes, %d were kept: %v", count, kept, f.Damage)
		}
	}
}

func TestACopyOfAMapThatUnpacksTooLargeIsRefused(t *testing.T) {
	for files, want := range map[int]bool{copyMegabytes: true, copyMegabytes + 1: false} {
		var body bytes.Buffer
		archive := zip.NewWriter(&body)
		for i := range files {
			file, err := archive.Create(strings.Repeat("a", i+1))
			must(t, err)
			_, err = file.Write(make([]byte, 1<<20))
			must(t, err)
		}
		must(t, archive.Close())
		if _, ok := openCopy(body.Bytes()); ok != want {
			t.Errorf("%d MB were taken: %v", files, ok)
		}
	}
}

func TestAReplayWithTooManyEntitiesPlaysUpToThere(t *testing.T) {
	s := newRig(t)
	r, name := s.create()
	path := s.recordPlayer(r, s.write("yard.toml", yard), 30, func(m *match.Match, _ []sim.Event) {
		if m.Now.Tick() == 20 {
			privileged.Of(m.Now).Renew(20_000, 1)
			privileged.Of(m.Now).SetTick(21)
			r.Tick(m.Now, nil, Viewer{Player: m.Player})
		}
	})
	r.Close()
	p := s.play(name)
	for !p.Over() {
		p.Step()
		if p.At() == 9 {
			expectOn(t, p, path)
		}
	}
	if len(s.warnings) != 1 || !errors.Is(s.warnings[0], replication.ErrTooLarge) {
		t.Errorf("the warnings are %v", s.warnings)
	}
}
