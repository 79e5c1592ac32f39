package campaign

import (
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contents(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

func contentWith(campaign string) fs.FS {
	return fstest.MapFS{FileName: {Data: []byte(campaign)}, "maps/gallery.toml": {}, "maps/valley.toml": {}, "maps/plaza.toml": {}, "maps/atrium.toml": {}}
}

func TestACampaignOfVersionOneLoadsHoweverItWasSaved(t *testing.T) {
	sample := contents(t, "../../../testdata/version1/campaign.toml")
	windows := "\ufeff" + strings.NewReplacer("\n", "\r\n", "map =", "Map =", "valley", "Valley", "terrain", "TERRAIN").Replace(sample)
	for _, text := range []string{sample, windows} {
		c, err := Load(contentWith(text), []plugins.Plugin{{Name: "terrain"}, {Name: "vehicles"}, {Name: "waves"}})
		must(t, err)
		if len(c.Chapters) != 3 || !c.Chapters[0].Lesson || c.Chapters[1].Map != "valley" || c.Endless.Idea != "Hold on." {
			t.Errorf("got %+v", c)
		}
	}
}

func TestWhatNeedsAnAbsentPluginIsLeftOut(t *testing.T) {
	c, err := Load(contentWith(contents(t, "../../../testdata/version1/campaign.toml")), []plugins.Plugin{{Name: "terrain"}})
	must(t, err)
	if c.Index("plaza") != 1 || c.Endless.Map != "" || !slices.Equal(c.LeftOut, []string{"valley", "atrium"}) {
		t.Errorf("got %+v", c)
	}
}

func TestABrokenCampaignIsRefusedWithItsLine(t *testing.T) {
	const plaza = "[[chapter]]\nmap = 'plaza'\n"
	for text, want := range map[string]string{
		"":                                   "from 1 to 100",
		"version = 2\n" + plaza:              "campaign.toml:1: ",
		"[[chapter]]\nmap = 'plasa'":         `campaign.toml:2: unknown map "plasa" (did you mean "plaza"?)`,
		"[[chapter]]\nidea = 'None'":         "campaign.toml:1: ",
		plaza + plaza:                        "campaign.toml:4: ",
		plaza + "ideas = ''":                 "campaign.toml:3: ",
		plaza + "[endless]\nmap = 'nowhere'": "campaign.toml:4: ",
		plaza + "idea = '" + strings.Repeat("a", 121) + "'": "limit of 120",
	} {
		if _, err := Load(contentWith(text), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %s", text, err, want)
		}
	}
}

func TestPointsRewardPlayingWellButNotKeepingARobotAliveToDodgeIt(t *testing.T) {
	points := func(seconds float32, s sim.Score) int {
		s.Kills, s.Shots = 4, 20
		return Rate(sim.Match{Outcome: sim.Won, Ended: sim.Ticks(seconds)}, s, sim.Ticks(999)).Points
	}
	plain := points(60, sim.Score{})
	for what, better := range map[string]int{
		"speed": points(30, sim.Score{}), "accuracy": points(60, sim.Score{Landed: 10}),
		"the live score": points(60, sim.Score{Points: 75}), "a streak": points(60, sim.Score{LongestStreak: 3}),
	} {
		if better <= plain {
			t.Errorf("%s made %d points of %d", what, better, plain)
		}
	}
	if many, more := points(900, sim.Score{Dodges: 50, LongestStreak: 50}), points(900, sim.Score{Dodges: 500, LongestStreak: 500}); many != more {
		t.Errorf("farming dodges made %d points of %d", more, many)
	}
}

func FuzzCampaign(f *testing.F) {
	f.Add(contents(f, "../../../testdata/version1/campaign.toml"))
	f.Fuzz(func(t *testing.T, text string) {
		if c, err := Parse(FileName, []byte(text)); err == nil && len(c.Chapters) == 0 {
			t.Error("a campaign has no chapters")
		}
	})
}
