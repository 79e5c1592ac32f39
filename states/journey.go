package states

import (
	"slices"
	"strings"

	"github.com/flinch-game/flinch/internal/client/campaign"
	"github.com/flinch-game/flinch/internal/client/menu"
	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
)

const noChapter = -1

// outing is the player's tries at one map, alone.
type outing struct {
	chapter int // or noChapter
	deaths  int

	judged      *match.Match // the latest to have been scored
	score, best campaign.Score
	ranked      bool // whether that score was kept, and so measured against the best before it
}

// continueCampaign plays the chapter that is due.
func (s *Stack) continueCampaign() { s.playMap(s.Campaign.Chapters[s.Progress.Due(s.Campaign)].Map) }

// playMap plays one of the content's maps, as a chapter if it is one. A head that is new to the game is calibrated first.
func (s *Stack) playMap(name string) {
	introduction := s.cardFor(name)
	if s.travel(introduction) {
		s.outing = &outing{chapter: s.Campaign.Index(name)}
		s.enterPlay(introduction)
		s.client.Host.HeadTracking.OfferCalibration()
	}
}

// playFreely plays the client's map, outside the campaign and with no introduction.
func (s *Stack) playFreely() {
	if s.loadMatch(s.client.Play) {
		s.outing = &outing{chapter: noChapter}
		s.enterPlay(card{})
	}
}

// retry starts the outing's match again.
func (s *Stack) retry() {
	s.judge()
	if s.loadMatch(s.client.Play) {
		s.enterPlay(card{})
	}
}

// enterPlay hands the player the match that has just started.
func (s *Stack) enterPlay(introduction card) {
	s.states = nil
	s.client.Input.Untoggle()
	s.reportChapter(campaign.Begun)
	s.Push(&play{stack: s, card: introduction, waits: introduction.title != "" && sim.Enemies.Count(s.client.Match.Now) > 0})
}

func (s *Stack) reportChapter(status campaign.Status) {
	if i := s.outing.chapter; i != noChapter {
		s.client.Report(campaign.Event{Map: s.Campaign.Chapters[i].Map, Number: i + 1, Status: status})
	}
}

// judge scores the match, once, and saves what it achieved. An endless match counts however it ends, and any other if it is won.
func (s *Stack) judge() {
	c, o := s.client, s.outing
	if o == nil || o.judged == c.Match {
		return
	}
	m := c.Match.Now.Match()
	if m.Outcome == sim.Undecided && !m.Endless() {
		return
	}
	o.judged, o.score, o.best = c.Match, campaign.Rate(m, c.Match.Score(), c.Match.Now.Tick()), s.Progress.Best(c.MapName, difficultyOf(m))
	if m.Outcome == sim.Lost {
		o.deaths++
	}
	o.ranked = (m.Outcome == sim.Won || m.Endless()) && slices.Contains(maps.NamesIn(c.Host.Content), strings.ToLower(c.MapName))
	if !o.ranked {
		return
	}
	s.Progress.Record(c.MapName, difficultyOf(m), o.score)
	if m.Outcome == sim.Won && o.chapter != noChapter {
		s.pass(campaign.Finished)
	} else {
		s.save()
	}
}

func difficultyOf(m sim.Match) string { return match.Difficulties[m.Difficulty-sim.Easy] }

// pass leaves the outing's chapter behind.
func (s *Stack) pass(how campaign.Status) {
	s.Progress.Pass(s.Campaign.Chapters[s.outing.chapter].Map, how)
	s.save()
	s.reportChapter(how)
}

func (s *Stack) save() {
	if err := s.Progress.Save(); err != nil {
		s.client.Warn(err)
	}
}

// nextMap returns that of the chapter after the outing's or, after the last, of the first that is open. It is "" at the end.
func (s *Stack) nextMap() string {
	next := s.outing.chapter + 1
	if next == len(s.Campaign.Chapters) {
		next = s.Progress.Open(s.Campaign)
	}
	if next == noChapter {
		return ""
	}
	return s.Campaign.Chapters[next].Map
}

func (s *Stack) skipItem() menu.Item {
	if s.Campaign.Chapters[s.outing.chapter].Lesson {
		return menu.Item{Label: "Skip the lesson", Do: s.skip}
	}
	return menu.Item{Label: "Skip this chapter", Do: s.skip}
}

// skip passes over the outing's chapter.
func (s *Stack) skip() {
	s.pass(campaign.Skipped)
	if next := s.nextMap(); next != "" {
		s.playMap(next)
	} else if screen := s.showStart(); screen != nil {
		screen.Show(s.withWaysOut(screen, s.finalePage()))
	}
}
