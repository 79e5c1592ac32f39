package replay

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/plugins/weapons"
	"github.com/flinch-game/flinch/sim"
)

func count[E sim.Event](events []sim.Event) (n int) {
	for _, e := range events {
		if _, ok := e.(E); ok {
			n++
		}
	}
	return n
}

func TestAReplayShowsEachTickAndEachEventOnceAndThenHolds(t *testing.T) {
	const ticks = 1301 // past two keyframes, and between two snapshots
	s := newRig(t, weapons.Plugin())
	fired := 0
	r, name := s.create()
	path := s.recordPlayer(r, s.write("yard.toml", yard), ticks, func(_ *match.Match, events []sim.Event) { fired += count[sim.Fire](events) })
	r.Close()
	p := s.play(name)
	if p.Ticks() != ticks || p.CutOff || p.Damage != nil || p.Match.Players != 1 || p.Match.Names[p.Viewer.Player] != "Ada" || fired == 0 {
		t.Fatalf("the file is %+v, and its match %+v", p.File, p.Match.Setting)
	}
	for !p.Over() {
		fired -= count[sim.Fire](p.Step())
		expectOn(t, p, path)
	}
	if len(p.Step()) > 0 || p.At() != ticks || fired != 0 || len(s.warnings) > 0 {
		t.Errorf("it ends at %d, with %d shots not shown: %v", p.At(), fired, s.warnings)
	}
}

func TestASeekShowsWhatPlayingThereWouldAndNoOldEvents(t *testing.T) {
	s := newRig(t, weapons.Plugin())
	data, path := s.record(1400)
	p := s.play(s.write("x.replay", string(data)))
	for _, to := range []sim.Tick{1300, 0, 599, 600, 601, 602, 603, 604, 1, 1400, 1203, 77, -5, 9999} {
		must(t, p.Seek(to))
		if want := max(0, min(to, 1400)); p.At() != want {
			t.Fatalf("a seek to %d went to %d", to, p.At())
		}
		expectOn(t, p, path)
		if fired := count[sim.Fire](p.Step()); fired > 1 {
			t.Errorf("%d shots follow a seek to %d", fired, to)
		}
		expectOn(t, p, path)
	}
}

func TestMatchesFollowEachOtherWithTheirMapsAndChat(t *testing.T) {
	s := newRig(t)
	r, name := s.create()
	first := s.recordPlayer(r, s.write("yard.toml", yard), 100)
	second := s.recordPlayer(r, s.write("lot.toml", strings.Replace(yard, "[0, 0, 0]", "[9, 0, 9]", 1)), 200, func(m *match.Match, _ []sim.Event) {
		if m.Now.Tick() == 70 {
			r.Chat(protocol.Chat{Name: "Bo", Text: "good\x1b game"})
		}
	})
	r.Close()
	p := s.play(name)
	must(t, p.Seek(101))
	var said []Note
	for !p.Over() {
		expectOn(t, p, second)
		p.Step()
		said = append(said, p.Said()...)
	}
	if p.Map.Name != "lot" || p.Ticks() != 301 || len(said) != 1 || said[0].Name != "Bo" || strings.Contains(said[0].Text, "\x1b") {
		t.Errorf("on %s, in %d ticks, this was said: %+v", p.Map.Name, p.Ticks(), said)
	}
	must(t, p.Seek(100))
	expectOn(t, p, first)
}

func TestAFileCutAtAnyBytePlaysUpToTheCut(t *testing.T) {
	s := newRig(t)
	data, path := s.record(200)
	whole, err := readBytes(data)
	must(t, err)
	base := whole.Matches[0].base
	longest := sim.Tick(-1)
	for size := range len(data) {
		nearHead := func(c chunk) bool { return size > int(c.at)-chunkHeaderSize-3 && size < int(c.at)+3 }
		if size > 40 && size < len(data)-40 && size%97 != 0 && !nearHead(base) && !slices.ContainsFunc(whole.Matches[0].stream, nearHead) {
			continue // within a body, one byte is like another
		}
		f, err := readBytes(data[:size])
		if size < int(base.at)+int(base.size) {
			if err == nil || !strings.Contains(err.Error(), "cut off before") {
				t.Fatalf("at %d bytes: %v", size, err)
			}
			continue
		}
		must(t, err)
		if !f.CutOff || f.Damage != nil || f.Ticks() < longest {
			t.Fatalf("at %d bytes it is %+v", size, f)
		}
		if f.Ticks() > longest {
			p, err := f.Play(s.Host, s.warn)
			must(t, err)
			for longest = f.Ticks(); !p.Over(); p.Step() {
				expectOn(t, p, path)
			}
		}
	}
	if longest != 200 || len(s.warnings) > 0 {
		t.Errorf("at most %d ticks played: %v", longest, s.warnings)
	}
}

func TestDamageIsSaidAndWhatIsBeforeItPlays(t *testing.T) {
	s := newRig(t)
	data, path := s.record(300)
	whole, err := readBytes(data)
	must(t, err)
	for _, offset := range []int64{-chunkHeaderSize, -10, -1, 0, 30} {
		spoilt := slices.Clone(data)
		spoilt[whole.Matches[0].stream[2].at+offset] ^= 0x40
		p := s.play(s.write("x.replay", string(spoilt)))
		if p.Damage == nil || !strings.Contains(p.Damage.Error(), "past 0:02") || p.CutOff {
			t.Fatalf("damage at %d gives %v", offset, p.Damage)
		}
		must(t, p.Seek(999))
		expectOn(t, p, path)
	}
}

func TestWhatIsNoReplayOfThisVersionIsRefusedByName(t *testing.T) {
	s := newRig(t)
	for name, want := range map[string]string{
		s.write("new.replay", magic+"\x02\x00\x00\x00"): "version 2, and this program reads up to version 1",
		s.write("yard.toml", yard):                      "not a replay",
		s.write("empty.replay", ""):                     "cut off before",
		s.folder:                                        "not a plain file",
		filepath.Join(s.folder, "none"):                 "no such file",
	} {
		if _, err := Open(name); err == nil || !strings.HasPrefix(err.Error(), name+": ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", name, err)
		}
	}
}

func TestAMapThatHasGoneOrChangedIsPlayedFromItsCopy(t *testing.T) {
	s := newRig(t)
	s.write("maps/materials/moss.toml", "colour = '#204010'\n")
	file := s.write("maps/Back yard.toml", strings.Replace(yard, "chrome", "moss", 1))
	r, name := s.create()
	path := s.recordPlayer(r, file, 30)
	r.Close()
	s.write("maps/Back yard.toml", strings.Replace(yard, "199", "20", 2))
	changed := s.play(name)
	must(t, os.RemoveAll(filepath.Dir(file)))
	for _, p := range []*Playback{changed, s.play(name)} {
		expectOn(t, p, path)
		if p.Collision().Bounds().Size().X < 198 || p.Map.Materials["moss"].Colour != 0x204010ff || len(s.warnings) > 0 {
			t.Errorf("the map %s is %v: %v", p.Map.Name, p.Collision().Bounds(), s.warnings)
		}
	}
}

func TestAMapTooLargeToCopyIsLookedForBesideTheReplay(t *testing.T) {
	s := newRig(t)
	r, name := s.create()
	file := s.write("maps/vast.toml", yard+"#"+strings.Repeat("x", copyMegabytes<<20))
	s.recordPlayer(r, file, 3)
	r.Close()
	must(t, os.Remove(file))
	f, err := Open(name)
	must(t, err)
	defer f.Close()
	if _, err := f.Play(s.Host, s.warn); err == nil || !strings.Contains(err.Error(), "vast.toml is missing") {
		t.Errorf("it says %v", err)
	}
	s.write("vast.toml", yard)
	s.play(name)
}

func TestNoFileIsMadeOrSpoiltUntilAMatchBegins(t *testing.T) {
	s := newRig(t)
	r, name := s.create()
	r.Close()
	if _, err := os.Stat(name); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("an empty file is left: %v", err)
	}
	old := magic + strings.Repeat("an older recording", 9999)
	s.write(filepath.Base(name), old)
	r, _ = s.create()
	r.Close()
	if kept, _ := os.ReadFile(name); string(kept) != old {
		t.Error("the old file is spoilt")
	}
	if data, _ := s.record(3); bytes.Contains(data, []byte("older")) {
		t.Error("the old file shows through")
	}
	if _, err := Create(filepath.Join(s.folder, "none", "x"), s.Host, s.warn); err == nil || !strings.Contains(err.Error(), "--record ") {
		t.Errorf("a missing folder gives %v", err)
	}
}

func TestAFullDiskIsWarnedOfOnceAndPlayGoesOn(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip("there is no /dev/full")
	}
	s := newRig(t)
	r, err := Create("/dev/full", s.Host, s.warn)
	must(t, err)
	s.recordPlayer(r, s.write("yard.toml", yard), 400)
	r.Close()
	if len(s.warnings) != 1 || !strings.Contains(s.warnings[0].Error(), "no space") {
		t.Errorf("the warnings are %v", s.warnings)
	}
}

// FuzzRead recomputes the checksums, so that what it changes gets past them.
func FuzzRead(f *testing.F) {
	s := newRig(f, weapons.Plugin())
	data, _ := s.record(70)
	file, err := readBytes(data)
	must(f, err)
	var chunks []job
	for at := int64(fileHeaderSize); at < int64(len(data)); {
		c, err := file.chunks.check(at)
		must(f, err)
		body, err := file.chunks.unpack(c)
		must(f, err)
		f.Add(uint8(len(chunks)), byte(c.kind), int32(c.tick), slices.Clone(body))
		chunks = append(chunks, job{c.kind, c.tick, slices.Clone(body)})
		at = c.at + int64(c.size)
	}
	must(f, os.Remove(filepath.Join(s.folder, "yard.toml")))
	var p packer
	f.Fuzz(func(_ *testing.T, which uint8, k byte, tick int32, body []byte) {
		_, _ = readBytes(append(data[:fileHeaderSize:fileHeaderSize], body...))
		made := slices.Clone(data[:fileHeaderSize])
		for i, c := range chunks {
			if i == int(which)%len(chunks) {
				c = job{kind(k), sim.Tick(tick), body}
			}
			made = append(made, p.pack(c.kind, c.tick, c.body)...)
		}
		file, err := readBytes(made)
		if err != nil {
			return
		}
		if shown, err := file.Play(s.Host, func(error) {}); err == nil {
			for range 20 {
				shown.Step()
				shown.Said()
			}
			_, _ = shown.Seek(file.Ticks()), shown.Seek(file.Ticks()/2)
		}
	})
}
