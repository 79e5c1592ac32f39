package cli

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/internal/client/archive"
	"github.com/flinch-game/flinch/internal/client/console"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/net/replay"
	"github.com/flinch-game/flinch/states"
)

// restarter implements [loop.Restarter] for a command that is played in a window.
type restarter struct {
	*program
	record string         // the value of --record
	client *client.Client // the present one
	opened loadedHost     // from Open, until it is adopted
}

func (r *restarter) Introduce(game *states.Game) { r.introduceMods(game, nil) }

func (r *restarter) Open(needed []string) (*host.Host, error) {
	r.takeWarnings() // Any that are left come from a host that was never adopted.
	loaded, err := r.newHost()
	if err != nil {
		return nil, err
	}
	for _, path := range needed {
		if why := loaded.skipped[path]; why != nil {
			loaded.Content.Close()
			return nil, why
		}
	}
	r.opened = loaded
	return loaded.Host, nil
}

func (r *restarter) Adopt(game *states.Game) {
	r.closeRecorders()
	r.host.Content.Close()
	skippedBefore := r.skipped
	r.use(r.opened)
	r.client = game.Client()
	r.client.Archive = r.newArchive()

	// A replay has one set of rules, so the recording goes on in a new file, and the old one is kept under another name.
	var err error
	r.client.Recorder, err = replay.Create(r.record, r.host, r.warnPlayer)
	if err != nil {
		r.warnPlayer(err)
	}
	r.client.Recorder.OnKept(r.announceKept)
	r.introduceMods(game, skippedBefore)
}

func (r *restarter) newArchive() *archive.Recorder {
	return archive.NewRecorder(archive.UserFolder(), r.host, r.warnPlayer)
}

func (r *restarter) warnPlayer(problem error) { r.client.Warn(problem) }

func (r *restarter) closeRecorders() {
	r.client.Archive.Close()
	r.client.Recorder.Close()
}

// introduceMods gives a game its mods, and the warnings from loading them. The player gets a notice for each mod that was
// skipped, unless they know of it.
func (r *restarter) introduceMods(game *states.Game, known map[string]error) {
	given, _ := r.findMods() // The host was made from them.
	game.Mods = &states.Mods{Library: r.library(), Loaded: r.mods, Given: given, Skipped: r.skipped, Without: r.without}
	for _, warning := range r.takeWarnings() {
		r.client.Scrollback.Add(console.Problem, warning.Error())
	}
	for _, path := range slices.Sorted(maps.Keys(r.skipped)) {
		if known[path] == nil {
			r.client.Notify(fmt.Sprintf("The mod %s is broken: see More, Mods", filepath.Base(path)))
		}
	}
}

// takeWarnings returns the warnings that have been printed, but are not in a console yet.
func (p *program) takeWarnings() (warnings []error) {
	for range len(p.warnings) {
		warnings = append(warnings, <-p.warnings)
	}
	return warnings
}
