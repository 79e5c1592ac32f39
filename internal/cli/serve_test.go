package cli

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/adrg/xdg"

	"github.com/flinch-game/flinch/internal/net/transport"
)

func TestAServerListensOnLoopbackUnlessItIsTold(t *testing.T) {
	for text, want := range map[string]string{
		"": "127.0.0.1:27615", "9000": "127.0.0.1:9000", "0.0.0.0": "0.0.0.0:27615", ":0": ":0",
		"::1": "[::1]:27615", "[::1]": "[::1]:27615", "[::1]:5": "[::1]:5", "localhost:http": "", "70000": "", "-1": "",
	} {
		var s serverOptions
		if err := s.setAddress(text); s.address != want || (err != nil) != (want == "") {
			t.Errorf("%q became %q, with %v; want %q", text, s.address, err, want)
		}
	}
}

func TestAServerLogsWhereItListensAndKeepsItsKey(t *testing.T) {
	t.Cleanup(xdg.Reload)
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	xdg.Reload()
	serve := func() (fingerprint string) {
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		log, out := io.Pipe()
		status := make(chan int, 1)
		go func() {
			defer out.Close()
			status <- Run(ctx, []string{"serve", "plaza", "--listen", "0", "--json"}, out, os.Stderr)
		}()
		var line struct{ Msg, Address, Fingerprint string }
		lines := json.NewDecoder(log)
		if err := lines.Decode(&line); err != nil || !strings.HasPrefix(line.Address, "127.0.0.1:") {
			t.Fatalf("it listens on %q: %v", line.Address, err)
		}
		conn, err := transport.Dial(ctx, line.Address, func(shown string) error { fingerprint = shown; return nil })
		if err != nil {
			t.Fatal(err)
		}
		for stop(); lines.More() && err == nil; {
			err = lines.Decode(&line)
		}
		<-conn.Done()
		if <-status != 0 || line.Msg != "stopped" || fingerprint != line.Fingerprint {
			t.Errorf("it ended with %+v, and its client with %v", line, conn.Err())
		}
		return fingerprint
	}
	if first, second := serve(), serve(); first != second {
		t.Errorf("its key was %s, and then %s", first, second)
	}
}
