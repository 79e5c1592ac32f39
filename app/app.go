package app

import (
	"context"
	"io"
	"os"
	"os/signal"
	"runtime"
	"syscall"

	"github.com/flinch-game/flinch/internal/cli"
	"github.com/flinch-game/flinch/plugins"
)

// A window works only on the first thread, and this is the one way to keep main on it.
func init() { runtime.LockOSThread() }

// Main runs the process's command line, and exits. Call it from main.
func Main(list ...plugins.Plugin) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once
	stderr, failed := console()
	status := Run(ctx, os.Args[1:], os.Stdout, stderr, list...)
	if status != 0 {
		failed()
	}
	os.Exit(status)
}

// Run is [Main] for tests and for programs with a command line of their own. It runs the arguments, without the
// name of the program, until they are done or the context ends. It returns the exit status: 0 for success, 1 for a
// failure and 2 for wrong usage. A command that opens a window must be run on the main goroutine.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer, list ...plugins.Plugin) int {
	return cli.Run(ctx, args, stdout, stderr, list...)
}
