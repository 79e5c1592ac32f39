//go:build unix

package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"time"

	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/sim"
)

const (
	netWarmUp = 4 * time.Second // from the last join until the clients' figures begin
	netTick   = time.Second / sim.TicksPerSecond
)

type netFigures struct {
	Map     string `json:"map"`
	Clients int    `json:"clients"`
	Dropped int    `json:"dropped"`

	// The server measures these, from the first join on.
	TickP99     float64 `json:"tick_ms_p99"`
	TickRate    float64 `json:"ticks_per_second"`
	ServerCores float64 `json:"server_cores"`

	// These include the headers of IP, UDP, TCP and TLS.
	Down      float64 `json:"kbit_down_per_client"`
	MaxDown   float64 `json:"kbit_down_max"`
	Up        float64 `json:"kbit_up_per_client"`
	Snapshots float64 `json:"snapshots_per_second"`

	freshness
	Kills    int     `json:"kills"`
	BotCores float64 `json:"bot_cores"`
}

// benchNet plays a deathmatch between bots, on a server in a process of its own.
func benchNet(args []string) (f netFigures, err error) {
	flags := flag.NewFlagSet("net", flag.ContinueOnError)
	flags.IntVar(&f.Clients, "clients", 256, "bots that join")
	flags.StringVar(&f.Map, "map", "plaza", "to play on")
	seconds := flags.Int("seconds", 20, "of play that are measured")
	program := flags.String("server", "", "a flinch program to serve with, in place of a static one built afresh")
	if err := flags.Parse(args); err != nil {
		return f, err
	}
	if f.Clients < 1 || f.Clients > protocol.MaxSeats || *seconds < 1 || *seconds > maxAuditSeconds || flags.NArg() > 0 {
		return f, fmt.Errorf("net takes --clients from 1 to %d, and --seconds from 1 to %d", protocol.MaxSeats, maxAuditSeconds)
	}
	config, err := newBotConfig(f.Map)
	if err != nil {
		return f, err
	}
	folder, err := os.MkdirTemp("", "flinch-bench-")
	if err != nil {
		return f, err
	}
	defer os.RemoveAll(folder)
	server, err := startServer(*program, folder, f.Map, f.Clients)
	if err != nil {
		return f, err
	}
	bots, err := config.joinAll(context.Background(), server.address, f.Clients)
	if err == nil {
		f.measure(bots, time.Duration(*seconds)*time.Second)
	}
	load, errStop := server.stop()
	f.TickP99 = load.TickP99
	f.TickRate = rounded(load.Ticks / max(load.Seconds, 1))
	f.ServerCores = load.Cores
	return f, errors.Join(err, errStop)
}

func (f *netFigures) measure(bots []*bot, length time.Duration) {
	playFor(bots, netWarmUp)
	audit := newAudit(bots)
	type traffic struct{ up, down int64 }
	before := make([]traffic, len(bots))
	for i, b := range bots {
		before[i].up, before[i].down = b.conn.Traffic()
		b.audit = audit
		b.snapshots = 0
	}
	began := time.Now()
	cpu := cpuTime(func() { playFor(bots, length) })
	seconds := time.Since(began).Seconds()
	each := 1 / float64(len(bots))

	kbits := func(bytes int64) float64 { return float64(bytes) * 8 / 1000 / seconds }
	for i, b := range bots {
		up, down := b.conn.Traffic()
		f.Up += kbits(up-before[i].up) * each
		f.Down += kbits(down-before[i].down) * each
		f.MaxDown = max(f.MaxDown, kbits(down-before[i].down))
		f.Snapshots += float64(b.snapshots) / seconds * each
		f.Kills += b.kills
		if err := b.conn.Err(); err != nil {
			fmt.Fprintf(os.Stderr, "bench: bot %d was dropped: %v\n", i, err)
			f.Dropped++
		}
	}
	f.Up = rounded(f.Up)
	f.Down = rounded(f.Down)
	f.MaxDown = rounded(f.MaxDown)
	f.Snapshots = rounded(f.Snapshots)
	f.freshness = audit.judge()
	f.BotCores = rounded(cpu.Seconds() / seconds)
}

// playFor steps every bot sixty times a second, and makes up for ticks that were late.
func playFor(bots []*bot, length time.Duration) {
	began := time.Now()
	for due := time.Duration(0); due < length && time.Since(began) < length; due += netTick {
		time.Sleep(due - time.Since(began))
		for _, b := range bots {
			b.step()
		}
	}
}
