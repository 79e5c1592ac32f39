package cli

import (
	"fmt"

	"github.com/flinch-game/flinch/assets/output"
	"github.com/flinch-game/flinch/internal/match/eventlog"
	"github.com/flinch-game/flinch/internal/net/replay"
)

// openOutputs opens the files of --record and --events. Either result is nil without its flag.
// If the recording fails later on, warn is called once. The others are the paths of the command's other outputs.
func (p *program) openOutputs(o matchOptions, warn func(error), others ...string) (*replay.Recorder, *eventlog.Log, error) {
	if err := checkDistinct(append(others, o.record, o.events)); err != nil {
		return nil, nil, err
	}
	recorder, err := replay.Create(o.record, p.host, warn)
	if err != nil {
		return nil, nil, err
	}
	log, err := eventlog.Open(o.events)
	if err != nil {
		recorder.Close()
		return nil, nil, err
	}
	recorder.OnKept(p.announceKept)
	return recorder, log, nil
}

func (p *program) announceKept(earlier string) {
	fmt.Fprintln(p.stderr, "flinch: the earlier recording is now", earlier)
}

// checkDistinct refuses one file for two outputs. It ignores empty paths.
func checkDistinct(paths []string) error {
	for i, a := range paths {
		for _, b := range paths[:i] {
			if a != "" && b != "" && output.Collide(a, b) {
				return usageError{fmt.Errorf("%s is given for two outputs: give each a file of its own", a)}
			}
		}
	}
	return nil
}
