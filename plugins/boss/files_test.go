package boss

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flinch-game/flinch/plugins"
)

const onePhase = "[[phase]]\nweak_points = ['core']\nattacks = ['wall']\n"

func readFile(text string) ([]kind, error) {
	return readKinds(fstest.MapFS{"bosses/Mine.toml": {Data: []byte(text)}}, []plugins.Attack{{Name: "wall"}})
}

func TestABossFileNeedsOnlyWeakPointsAndAttacksInAnyLetterCase(t *testing.T) {
	kinds, err := readFile("\ufeff[[phase]]\r\nWeak_Points = [' Brow']\r\nattacks = ['WALL']\r\n")
	if err != nil {
		t.Fatal(err)
	}
	if p := kinds[0].phases[0]; kinds[0].title != "Boss" || p.sockets[0] != brow || p.attacks[0] != "wall" || p.health != 800 {
		t.Errorf("got %+v", kinds)
	}
}

func TestABrokenBossFileIsRefusedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                            "from 1 to 8 [[phase]]",
		strings.Repeat(onePhase, 9):   "from 1 to 8 [[phase]]",
		"version = 2\n" + onePhase:    "Mine.toml:1: ",
		onePhase + "flight = 0.2":     "Mine.toml:4: ",
		onePhase + "helth = 5":        "Mine.toml:4: ",
		"[[phase]]\nattacks=['wall']": "weak_points",

		strings.Replace(onePhase, "wall", "wal", 1):             `Mine.toml:3: unknown attack "wal"`,
		strings.Replace(onePhase, "'wall'", "", 1):              "Mine.toml:3: list from 1 to 32",
		strings.Replace(onePhase, "core", "knee", 1):            `Mine.toml:2: unknown weak point "knee"`,
		strings.Replace(onePhase, "'core'", "'core','core'", 1): `Mine.toml:2: "core" is listed twice`,
	} {
		if _, err := readFile(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzABossIsRefusedByNameOrCanBeFought(f *testing.F) {
	f.Add("title = 'Mine'\n" + onePhase + "armour = 0\nbeat = 1\n" + onePhase)
	f.Fuzz(func(t *testing.T, text string) {
		kinds, err := readFile(text)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "bosses/Mine.toml") {
				t.Errorf("the error names no file: %v", err)
			}
			return
		}
		for _, p := range kinds[0].phases {
			if len(p.sockets) == 0 || len(p.attacks) == 0 || !(p.health > 0 && p.open > 0) {
				t.Errorf("the phase %+v could never end", p)
			}
		}
	})
}
