package cli_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/flinch-game/flinch/app"
	"github.com/flinch-game/flinch/internal/base/cputime"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

type tickTimes struct {
	Max     float64 `json:"tick_ms_max"`
	Slowest int     `json:"slowest_tick"`
}

type knock struct{}

func (knock) EventName() string { return "knock" }

func TestAProfileChargesASlowListenerToItsOwnPluginAndTick(t *testing.T) {
	const slowTick, slowMilliseconds = 7, 40
	caller := plugins.Plugin{Name: "caller", Simulate: func(r *sim.Rules) error {
		r.AddSystem(func(w *sim.World) { w.Emit(knock{}) })
		return nil
	}}
	slow := plugins.Plugin{Name: "slow", Simulate: func(r *sim.Rules) error {
		sim.On(r, func(w *sim.World, _ knock) {
			end := cputime.Thread() + slowMilliseconds*time.Millisecond
			for busy := w.Tick() == slowTick; busy; {
				busy = cputime.Thread() < end
			}
		})
		return nil
	}}
	var out, errs strings.Builder
	app.Run(t.Context(), []string{"sim", "../../e2e/testdata/yard.toml", "--ticks", "20", "--profile", "--json"}, &out, &errs, caller, slow)
	var got struct {
		tickTimes
		P99     float64 `json:"tick_ms_p99"`
		Plugins map[string]tickTimes
	}
	if err := json.Unmarshal([]byte(out.String()), &got); err != nil {
		t.Fatal(err, errs.String())
	}
	blamed := got.Plugins["slow"]
	if blamed.Slowest != slowTick || blamed.Max < slowMilliseconds || got.Max < blamed.Max || got.P99 == 0 || got.Plugins["caller"].Max >= blamed.Max {
		t.Errorf("got %s", out.String())
	}
}

func TestAProfileLeavesTheMatchAsItIs(t *testing.T) {
	plain := flinchJSON[match](t, "sim", "plaza", "--ticks", "300")
	table, _, _ := flinch(t, "sim", "plaza", "--ticks", "300", "--profile")
	if !strings.Contains(table, plain.Hash) || !strings.Contains(table, "\nenemies ") {
		t.Errorf("without it the hash is %s, and with it:\n%s", plain.Hash, table)
	}
}
