package cli

import (
	"log/slog"

	"github.com/flinch-game/flinch/internal/base/logqueue"
	"github.com/flinch-game/flinch/plugins"
)

// openServerLog returns a log that never blocks on its reader. From here on, the program's error messages do not block
// either.
func (p *program) openServerLog(call plugins.Call) (log *slog.Logger) {
	onDrop := func(name string) func(int) {
		return func(lines int) { log.Warn("dropped", "log", name, "lines", lines) }
	}
	stderr := logqueue.New(p.stderr, onDrop("stderr"))
	p.stderr = stderr
	p.logs = append(p.logs, stderr)
	if !call.JSON {
		return slog.New(slog.NewTextHandler(stderr, nil))
	}
	stdout := logqueue.New(call.Out, onDrop("stdout"))
	p.logs = append(p.logs, stdout)
	return slog.New(slog.NewJSONHandler(stdout, nil))
}

func (p *program) flushLogs() {
	for _, log := range p.logs {
		_ = log.Flush() // There is nowhere to report that a log's reader has gone.
	}
}
