package states

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/adrg/xdg"

	"github.com/flinch-game/flinch/internal/content"
	"github.com/flinch-game/flinch/internal/host"
)

// openMods opens the page of mods, for a user who has installed some files.
func (r *rig) openMods(files map[string]string, mods Mods) {
	r.t.Helper()
	home := xdg.DataHome
	r.t.Cleanup(func() { xdg.DataHome = home })
	xdg.DataHome = r.t.TempDir()
	writeFiles(r.t, content.UserFolder(), files)
	mods.Library = host.LibraryOf(r.Host.Plugins)
	r.game.Mods = &mods
	r.game.start()
	r.run(0)
	r.click(modsTitle)
}

func (r *rig) expectSwitched(want ...string) {
	r.t.Helper()
	if got := r.game.TakeSwitchedMods(); !slices.Equal(got, want) {
		r.t.Fatalf("%q are switched, want %q", got, want)
	}
}

var pier = map[string]string{"pier/pack.toml": "title = 'The pier'\nabout = \"One map,\\nand its bricks\"", "pier/maps/pier.toml": raft}

func TestAModIsSwitchedByKeysMouseAndPadAndTakesEffectWhenThePageIsLeft(t *testing.T) {
	for _, control := range []string{"Enter", "Right", "MouseLeft", "PadA"} {
		r := newRig(t, "")
		r.openMods(pier, Mods{})
		r.expectText("One map, and its bricks", "Off")
		r.pointAt("The pier")
		r.tap(control)
		r.expectText("On")
		r.expectSwitched()
		r.tap("Escape")
		r.expectSwitched("pier")
		if on, err := r.game.Mods.Library.SwitchedOn(); err != nil || len(on) != 1 {
			t.Errorf("%s: got %v, %v", control, on, err)
		}

		r.game.Mods.Loaded = []string{filepath.Join(content.UserFolder(), "pier")}
		r.click(modsTitle, "The pier", "The pier", "Back")
		r.expectSwitched()
		r.click(modsTitle, "The pier", "Back")
		r.expectSwitched("pier")
	}
}

func TestAModIsSwitchedByHead(t *testing.T) {
	withHead(t, "", func(s *headRig) {
		s.openMods(pier, Mods{})
		s.run(1.2)
		s.nod(2)
		s.choose()
		s.goBack()
		s.expectSwitched("pier")
	})
}

func TestAnEmptyListSaysWhereTheFolderIsAndSeesWhatIsDroppedIn(t *testing.T) {
	r := newRig(t, "")
	r.openMods(nil, Mods{})
	r.expectText("No mod is installed", "put its folder or pack in")
	if note := r.game.top().(liveScreen).Page().Note; !strings.HasSuffix(note, content.UserFolder()) {
		t.Errorf("the note is %q", note)
	}
	writeFiles(t, content.UserFolder(), pier)
	r.run(modsListEvery + 0.1)
	r.expectText("The pier")
	r.tap("Enter") // The selection is still on Back.
	r.expectText("Quit")
	r.expectSwitched()
}

func TestBrokenModsShowTheirErrorsAndThoseOfTheCommandLineAreFixed(t *testing.T) {
	r := newRig(t, "")
	given := filepath.Join(writeFiles(t, t.TempDir(), pier), "pier")
	files := map[string]string{"bad.pack": "junk", "faulty/maps/a.toml": raft, "pier/maps/pier.toml": raft, "shunned/maps/b.toml": raft}
	r.openMods(files, Mods{Given: []string{given}, Loaded: []string{given}, Without: []string{"Shunned"}})
	r.expectText("Off, and broken", "bad.pack: not a pack", "On, by --mod", "Off, by --without")
	r.click("The pier", "shunned", "Back")
	r.expectSwitched()

	r.click(modsTitle, "faulty", "Back")
	r.expectSwitched("faulty")
	r.game.Mods.Skipped = map[string]error{filepath.Join(content.UserFolder(), "faulty"): errors.New("a.star:2: it broke\n  in spin")}
	r.click(modsTitle)
	r.tap("Down")
	r.expectText("On, but broken", "a.star:2: it broke")
	r.click("Back")
	r.expectSwitched()
	r.click(modsTitle, "faulty", "faulty", "Back") // This tries it again.
	r.expectSwitched("faulty")
}
