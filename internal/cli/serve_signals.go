package cli

import (
	"os"
	"os/signal"
	"syscall"
	"time"
)

const serverStopTimeout = 5 * time.Second

// handleServerSignals keeps the process alive when the reader of its log exits. It also ends the process if it has
// been signalled to stop and cannot, as when a plugin or a disk hangs. The caller says when the server has stopped.
func handleServerSignals() (stopped func()) {
	signal.Ignore(syscall.SIGPIPE)
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	done := make(chan struct{})
	go func() {
		select {
		case <-done:
			return
		case <-signals:
			signal.Stop(signals) // A second signal ends the process at once.
		}
		select {
		case <-done:
		case <-time.After(serverStopTimeout):
			os.Exit(1)
		}
	}()
	return func() {
		signal.Stop(signals)
		close(done)
	}
}
