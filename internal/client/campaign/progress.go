package campaign

import (
	"slices"
	"strings"

	"github.com/flinch-game/flinch/internal/base/atomicfile"
	"github.com/flinch-game/flinch/internal/match"
)

// Progress is what a player has achieved. It goes by the maps' names, so chapters can be added and moved.
type Progress struct {
	latest   string // the chapter that was last finished or skipped
	chapters map[string]Status
	bests    map[scoreKey]Score

	path    string // empty if it is not saved
	moved   bool   // whether latest is newer than the file's
	updater atomicfile.Updater
}

type scoreKey struct{ mapName, difficulty string }

// NewProgress returns empty progress, which is not saved.
func NewProgress() *Progress {
	return &Progress{chapters: map[string]Status{}, bests: map[scoreKey]Score{}}
}

// Status returns whether a chapter is finished or skipped, or else "".
func (p *Progress) Status(mapName string) Status { return p.chapters[strings.ToLower(mapName)] }

// Pass marks a chapter as finished or skipped. A finished chapter stays finished.
func (p *Progress) Pass(mapName string, how Status) {
	p.latest = strings.ToLower(mapName)
	p.moved = true
	p.raise(p.latest, how)
}

func (p *Progress) raise(mapName string, to Status) {
	if to == Finished || to == Skipped && p.chapters[mapName] == "" {
		p.chapters[mapName] = to
	}
}

// Best returns the best score on a map, with the longest streak, the narrowest margin and the best medal of any match
// there. It is zero if there is none.
func (p *Progress) Best(mapName, difficulty string) Score {
	return p.bests[scoreKey{strings.ToLower(mapName), difficulty}]
}

// Record merges a score into the best for a map and a difficulty.
func (p *Progress) Record(mapName, difficulty string, s Score) {
	if s != (Score{}) {
		p.bests[scoreKey{strings.ToLower(mapName), difficulty}] = p.Best(mapName, difficulty).merged(s)
	}
}

// Started reports whether any chapter of a campaign has been finished or skipped.
func (p *Progress) Started(c Campaign) bool {
	return slices.ContainsFunc(c.Chapters, func(chapter Chapter) bool { return p.Status(chapter.Map) != "" })
}

// Open returns the first chapter that is neither finished nor skipped, or else -1.
func (p *Progress) Open(c Campaign) int {
	return slices.IndexFunc(c.Chapters, func(chapter Chapter) bool { return p.Status(chapter.Map) == "" })
}

// Due returns the chapter to go on with: the first that is open or, on a second way through, the one after the latest.
func (p *Progress) Due(c Campaign) int {
	if open := p.Open(c); open >= 0 {
		return open
	}
	return (c.Index(p.latest) + 1) % max(len(c.Chapters), 1)
}

// Total adds up each chapter's best score, at whichever difficulty. The streak is the longest of them.
func (p *Progress) Total(c Campaign) (total Score) {
	for _, chapter := range c.Chapters {
		var best Score
		for _, difficulty := range match.Difficulties {
			best = best.merged(p.Best(chapter.Map, difficulty))
		}
		total = Score{
			Points: total.Points + best.Points, Seconds: total.Seconds + best.Seconds,
			Kills: total.Kills + best.Kills, Dodges: total.Dodges + best.Dodges, Streak: max(total.Streak, best.Streak),
		}
	}
	return total
}
