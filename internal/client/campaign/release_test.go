package campaign

import (
	"fmt"
	"testing"

	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/stock"
)

func builtIn(t *testing.T) Campaign {
	t.Helper()
	h, err := host.Load(stock.Plugins(), nil)
	must(t, err)
	c, err := Load(h.Content, h.Plugins)
	must(t, err)
	return c
}

func TestAPlayerMidwayThroughTheReleaseGoesOnWhereTheyWere(t *testing.T) {
	c := builtIn(t)
	if due := c.Chapters[load(t, sample).Due(c)].Map; due != "plaza" {
		t.Errorf("%s is due", due)
	}
}

func TestAPlayerWhoFinishedTheReleaseHasTheBossNextAndKeepsTheirBests(t *testing.T) {
	later := []string{"plaza", "atrium", "station", "valley", "city"}
	text := contents(t, sample)
	for i, name := range later {
		text += fmt.Sprintf("\n[maps.%[1]s]\nchapter = 'finished'\n\n[maps.%[1]s.normal]\npoints = %d\nseconds = 90\n", name, 1000+i)
	}
	c := builtIn(t)
	path := fileOf(t, text)
	p := load(t, path)
	if due := p.Due(c); due != len(c.Chapters)-1 || c.Chapters[due].Map != "rooftop" {
		t.Fatalf("chapter %d is due, of %+v", due, c.Chapters)
	}

	p.Pass("rooftop", Finished)
	p.Record("rooftop", "normal", Score{Points: 7})
	must(t, p.Save())
	p = load(t, path)
	release := load(t, sample)
	if p.Open(c) != -1 || p.Best("pier", "normal") != release.Best("pier", "normal") || p.Best("arena", "hard") != release.Best("arena", "hard") {
		t.Errorf("after the boss it has %+v", p)
	}
	for i, name := range later {
		if best := p.Best(name, "normal"); best.Points != 1000+i || best.Seconds != 90 {
			t.Errorf("the best of %s is %+v", name, best)
		}
	}
}
