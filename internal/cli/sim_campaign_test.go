package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// modOfTwoChapters has one that is soon won, and one with nobody to beat.
func modOfTwoChapters(t *testing.T) string {
	t.Helper()
	const raft = "box = [{at = [0, -1, 0], size = [9, 1, 9], material = 'concrete'}]\n[[entity]]\nclass = 'player'\nat = [0, 0, 3]\n"
	mod := t.TempDir()
	if err := os.Mkdir(filepath.Join(mod, "maps"), 0o755); err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"Campaign.toml":  "chapter = [{map = 'duel'}, {map = 'moon', needs = 'rockets'}, {map = 'calm'}]",
		"maps/duel.toml": raft + "[[entity]]\nclass = 'rifleman'\nat = [0, 0, -3]\nhold = true\n", "maps/calm.toml": raft, "maps/moon.toml": raft,
	} {
		if err := os.WriteFile(filepath.Join(mod, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return mod
}

func TestTheBotPlaysEachChapterAndTriesAgainUntilItWinsOrGivesUp(t *testing.T) {
	type chapter struct {
		Map, Outcome string
		Ticks, Tries int
	}
	got := flinchJSON[struct {
		match
		Chapters []chapter
	}](t, "sim", "campaign", "--mod", modOfTwoChapters(t), "--ticks", "300")
	if c := got.Chapters; len(c) != 2 || c[0].Outcome != "won" || c[0].Tries != 1 || c[1] != (chapter{"calm", "timeout", 1500, 5}) ||
		got.Outcome != "timeout" || got.Ticks != c[0].Ticks+c[1].Ticks {
		t.Errorf("got %+v", got)
	}
}

func TestInspectingACampaignFindsTheMapsBesideItAndSaysWhatIsLeftOut(t *testing.T) {
	stdout, stderr, status := flinch(t, "inspect", filepath.Join(modOfTwoChapters(t), "Campaign.toml"))
	if status != 0 || !strings.Contains(stdout, "duel, moon, calm") || !strings.Contains(stderr, `needs the plugin "rockets"`) {
		t.Errorf("got status %d, %q and %q", status, stdout, stderr)
	}
}
