//go:build linux && cgo

package e2e

import (
	"bufio"
	"context"
	"os"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/flinch-game/flinch/internal/net/transport"
)

func TestAServerOutlivesTheReaderOfItsLogAndStopsOnSIGTERM(t *testing.T) {
	for _, reader := range []string{"stalled", "gone"} {
		for _, format := range []string{"--json=true", "--json=false"} {
			t.Run(reader+format, func(t *testing.T) {
				m := newHeadlessMachine(t)
				log, pipe, err := os.Pipe()
				must(t, err)
				defer log.Close()
				_, err = unix.FcntlInt(pipe.Fd(), unix.F_SETPIPE_SZ, 4096)
				must(t, err)
				ctx, terminate := context.WithTimeout(t.Context(), waitTimeout)
				defer terminate()
				cmd := m.command(ctx, staticFlinch, "serve", duel, "--listen", "127.0.0.1:0", format)
				cmd.Stdout = pipe
				cmd.Stderr = pipe
				must(t, cmd.Start())
				pipe.Close()
				first, err := bufio.NewReader(log).ReadString('\n')
				must(t, err)
				if reader == "gone" {
					log.Close()
				}

				for range 3 { // Each round of refusals is enough to fill the pipe.
					getRefused(ctx, t, regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString(first), 50)
				}
				terminate()
				_ = cmd.Wait()
				if !cmd.ProcessState.Success() {
					t.Errorf("it ended with %v", cmd.ProcessState)
				}
			})
		}
	}
}

// getRefused makes connections that send a server an invalid greeting, and waits for the answer to each.
func getRefused(ctx context.Context, t *testing.T, address string, count int) {
	t.Helper()
	var conns []*transport.Conn
	for range count {
		conn, err := transport.Dial(ctx, address, nil)
		must(t, err)
		conn.Send([]byte("nonsense"))
		conns = append(conns, conn)
	}
	for _, conn := range conns {
		<-conn.Done()
		if !strings.Contains(conn.Err().Error(), "garbled") {
			t.Fatalf("the server did not answer: %v", conn.Err())
		}
	}
}
