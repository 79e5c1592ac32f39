package cli_test

import (
	"context"
	"flag"
	"io"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/app"
	"github.com/flinch-game/flinch/plugins"
)

func TestAPanicOnTheCommandLineNamesItsPlugin(t *testing.T) {
	for _, c := range []struct {
		args   string
		status int
		clumsy plugins.Plugin
	}{
		{"--help", 0, plugins.Plugin{Flags: func(*flag.FlagSet) { panic("oops") }}},
		{"trip", 1, plugins.Plugin{Subcommands: []plugins.Subcommand{{Name: "trip", Run: func(context.Context, plugins.Call) error { panic("oops") }}}}},
	} {
		var said strings.Builder
		c.clumsy.Name = "clumsy"
		if status := app.Run(t.Context(), []string{c.args}, io.Discard, &said, c.clumsy); status != c.status || !strings.Contains(said.String(), `"clumsy" panicked`) {
			t.Errorf("%s: status %d, and %q", c.args, status, &said)
		}
	}
}
