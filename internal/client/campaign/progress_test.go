package campaign

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

const sample = "../../../testdata/version1/progress.toml"

func chapters(names ...string) (c Campaign) {
	for _, name := range names {
		c.Chapters = append(c.Chapters, Chapter{Map: name})
	}
	return c
}

func fileOf(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "my progress.toml")
	must(t, os.WriteFile(path, []byte(text), 0o644))
	return path
}

func load(t *testing.T, path string) *Progress {
	t.Helper()
	p, err := LoadProgress(path)
	must(t, err)
	return p
}

func TestProgressOfVersionOneIsReadAndWrittenAsEver(t *testing.T) {
	p := load(t, sample)
	if p.Status("lesson") != Skipped || p.Status("Pier") != Finished || p.Due(chapters("lesson", "pier", "plaza")) != 2 ||
		p.Best("arena", "hard") != (Score{Points: 9925, Seconds: 305, Kills: 34, Dodges: 61, Streak: 14, Stage: 7}) {
		t.Errorf("got %+v", p)
	}
	p.path, p.moved = filepath.Join(t.TempDir(), "new folder", "progress.toml"), true
	must(t, p.Save())
	if contents(t, p.path) != contents(t, sample) {
		t.Errorf("it wrote\n%s", contents(t, p.path))
	}
}

func TestAnInsertedChapterIsDueAndASecondWayThroughKeepsItsPlace(t *testing.T) {
	p, c := load(t, sample), chapters("lesson", "docks", "pier")
	for _, want := range []int{1, 2, 0, 1} {
		if p.Due(c) != want {
			t.Fatalf("chapter %d is due, want %d", p.Due(c), want)
		}
		p.Pass(c.Chapters[want].Map, Skipped)
	}
	if p.Status("pier") != Finished {
		t.Error("skipping undid a finished chapter")
	}
}

func TestTheBestIsTheLatestStageThenTheMostPointsWithTheLongestStreakOfAll(t *testing.T) {
	p := NewProgress()
	for _, s := range []Score{{Stage: 2, Points: 900, Streak: 9}, {Stage: 3, Points: 500}, {Stage: 3, Points: 600}, {Stage: 3, Points: 550}} {
		p.Record("arena", "easy", s)
	}
	if got := p.Best("arena", "easy"); got != (Score{Stage: 3, Points: 600, Streak: 9}) || p.Best("arena", "hard") != (Score{}) {
		t.Errorf("got %+v", got)
	}
}

func TestEntriesThatAreNotKnownSurviveASave(t *testing.T) {
	path := fileOf(t, "\ufeffhat = 'red'\r\n[Maps.Pier]\r\nsecrets = 3\r\nNormal = {Points = 5, medal = 'tin'}\r\nnightmare = {points = 7}\r\n[maps2.moon]\r\nchapter = 'gilded'\r\n")
	p := load(t, path)
	p.Record("pier", "normal", Score{Points: 50})
	must(t, p.Save())
	for _, kept := range []string{"hat = 'red'", "secrets = 3", "medal = 'tin'", "points = 7", "gilded", "Points = 50"} {
		if !strings.Contains(contents(t, path), kept) {
			t.Errorf("%s is not in\n%s", kept, contents(t, path))
		}
	}
}

func TestABrokenOrNewerFileIsReportedOnceAndNeverOverwritten(t *testing.T) {
	for text, line := range map[string]int{"version = 2": 1, "version = 1\n[maps": 2, "\n[maps.pier.easy]\npoints = 'many'": 3} {
		path := fileOf(t, text)
		p, err := LoadProgress(path)
		if err == nil || !strings.HasPrefix(err.Error(), fmt.Sprintf("%s:%d: ", path, line)) {
			t.Errorf("%q gave %v", text, err)
		}
		p.Pass("pier", Finished)
		must(t, p.Save())
		if contents(t, path) != text || p.Status("pier") != Finished {
			t.Errorf("%q became %q", text, contents(t, path))
		}
	}
}

func TestAFailedSaveIsReportedOnceLosesNothingAndIsMadeUpForLater(t *testing.T) {
	path := fileOf(t, contents(t, sample))
	p := load(t, path)
	must(t, os.Chmod(path, 0o444))
	p.Pass("plaza", Finished)
	if first, second := p.Save(), p.Save(); first == nil || second != nil || contents(t, path) != contents(t, sample) {
		t.Errorf("got %v, and then %v", first, second)
	}
	must(t, os.Chmod(path, 0o644))
	must(t, p.Save())
	if load(t, path).Status("plaza") != Finished {
		t.Error("the chapter was not saved")
	}
}

func TestGamesThatSaveAtOnceKeepEachOthersBests(t *testing.T) {
	path := fileOf(t, "")
	var games sync.WaitGroup
	for i := range 4 {
		p := load(t, path)
		p.Record("pier", "normal", Score{Points: 100 - i})
		p.Pass(fmt.Sprint("map ", i), Finished)
		games.Go(func() {
			if err := p.Save(); err != nil {
				t.Error(err)
			}
		})
	}
	games.Wait()
	if p := load(t, path); p.Best("pier", "normal").Points != 100 || len(p.chapters) != 4 {
		t.Errorf("got %+v", p)
	}
}

func TestAGameThatWasKilledAsItSavedHoldsNobodyUp(t *testing.T) {
	path := fileOf(t, "")
	must(t, os.WriteFile(path+".lock", nil, 0o644))
	must(t, os.Chtimes(path+".lock", time.Time{}, time.Now().Add(-time.Minute)))
	must(t, load(t, path).Save())
	if left, _ := os.ReadDir(filepath.Dir(path)); len(left) != 1 {
		t.Errorf("the folder holds %v", left)
	}
}

func FuzzProgress(f *testing.F) {
	f.Add(contents(f, sample))
	f.Fuzz(func(t *testing.T, text string) {
		p := NewProgress()
		if p.read([]byte(text)) != nil {
			return
		}
		p.Record("pier", "easy", Score{Stage: maxScoreField, Points: maxScoreField})
		if written, err := p.writeOver([]byte(text)); err == nil {
			must(t, NewProgress().read(written))
		}
	})
}
