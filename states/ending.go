package states

import (
	"fmt"
	"strings"

	"github.com/flinch-game/flinch/internal/client/menu"
	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/sim"
)

// After deathsBeforeHelp deaths on one map, the player is offered an easier difficulty, and to skip the chapter.
const deathsBeforeHelp = 3

// ending returns the dead or the won state, for a match whose result has been recorded.
func (s *soloSession) ending(m sim.Match) liveScreen {
	screen := s.game.newScreen("dead")
	if m.Outcome == sim.Won {
		screen.name = "won"
	}
	page := s.resultsPage(screen, m)
	s.adaptToRide(page, m)
	if s.score.Speed > 0 {
		page.Heading = strings.TrimSpace(page.Heading + strings.ToUpper(atSpeed(s.score.Speed)))
	}
	if s.excluded != "" {
		s.markUnranked(page)
	}
	s.offerClip(screen, page)
	screen.Show(s.game.withExitItems(screen, page))
	return liveScreen{screen}
}

// markUnranked has the results say that they are in no record, and takes away their medals and badges.
func (s *soloSession) markUnranked(page *menu.Page) {
	page.Heading = strings.TrimPrefix(page.Heading+", NOT RANKED", ", ")
	page.Text = s.excluded
	page.Medals = nil
	for i := range page.Figures {
		page.Figures[i].Badge = ""
	}
}

// resultsPage returns a match's figures, with the entries that depend on how it ended.
func (s *soloSession) resultsPage(on *screen, m sim.Match) *menu.Page {
	switch {
	case m.Outcome == sim.Won:
		return s.victoryPage(on, m)
	case m.Endless():
		return s.endlessPage(m)
	}
	return s.defeatPage(m)
}

func (g *Game) withExitItems(on *screen, page *menu.Page) *menu.Page {
	page.Back = g.start
	page.Items = append(page.Items, menu.Item{Label: "Start screen", Do: g.start}, on.quitItem())
	return page
}

func (s *soloSession) victoryPage(on *screen, m sim.Match) *menu.Page {
	page := &menu.Page{
		Title: "All clear", Text: "Nothing is left to fight.",
		Figures: append([]menu.Figure{s.headline(s.pointsFigure())}, s.figures()...),
		Medals:  s.medalCard(m),
		Items:   []menu.Item{{Label: "Play again", Do: s.retry}},
	}
	if s.ranked && s.best.Points > 0 {
		page.Text = s.comparison(m, grouped(s.best.Points)+" points")
	}
	if !s.passed {
		return page
	}
	if s.game.Campaign.Chapters[s.chapter].Lesson {
		page.Title = "Lesson learned"
	}
	onward := menu.Item{Label: "Next: The end", Do: func() { on.Show(s.game.withExitItems(on, s.game.finalePage())) }}
	if next := s.nextMap(); next != "" {
		onward = menu.Item{Label: "Next: " + s.game.cardFor(next).title, Do: func() { s.game.playMap(next) }}
	}
	page.Heading = s.game.chapterHeading(s.chapter)
	page.Items = append([]menu.Item{onward}, page.Items...)
	return page
}

func (g *Game) finalePage() *menu.Page {
	total := g.Progress.Total(g.Campaign)
	page := &menu.Page{
		Heading: "THE END", Title: "You flinched, and lived",
		Text: "This is your best of every chapter, added up.",
		Figures: []menu.Figure{
			{Value: grouped(total.Points), Caption: "POINTS"}, timeFigure(total),
			{Value: grouped(total.Kills), Caption: "KILLS"}, {Value: grouped(total.Dodges), Caption: "DODGES"}, streakFigure(total),
		},
	}
	if g.Campaign.Endless.Map != "" {
		page.Text += "\nIn Endless, they never stop coming."
		page.Items = []menu.Item{g.endlessItem()}
	}
	return page
}

func (s *soloSession) defeatPage(m sim.Match) *menu.Page {
	page := &menu.Page{
		Title: "You died", Text: s.advice(),
		Figures: append([]menu.Figure{s.pointsFigure()}, s.figures()...),
		Items:   []menu.Item{{Label: "Try again", Do: s.retry}},
	}
	if s.deaths >= deathsBeforeHelp && m.Difficulty > sim.Easy && s.daily == nil {
		easier := match.Difficulties[m.Difficulty-sim.Easy-1]
		page.Items = append(page.Items, menu.Item{Label: "Try it on " + easier, Do: func() {
			s.game.setDifficulty(easier)
			s.deaths = 0
			s.retry()
		}})
	}
	if s.chapter != noChapter {
		page.Heading = s.game.chapterHeading(s.chapter)
		if s.deaths >= deathsBeforeHelp {
			page.Items = append(page.Items, s.skipItem())
		}
	}
	return page
}

func (s *soloSession) endlessPage(m sim.Match) *menu.Page {
	page := &menu.Page{
		Heading: "ENDLESS", Title: "Overrun", Text: "They always win. Make them wait for it.",
		Figures: []menu.Figure{
			s.headline(menu.Figure{Value: fmt.Sprint(s.score.Stage), Caption: strings.ToUpper(s.client.Host.Rules.StageName)}),
			s.pointsFigure(), timeFigure(s.score), streakFigure(s.score), grazesFigure(s.score),
		},
		Medals: s.medalCard(m),
		Items:  []menu.Item{{Label: "Try again", Do: s.retry}},
	}
	if s.ranked && s.best.Stage > 0 {
		page.Text = s.comparison(m, fmt.Sprintf("%s with %s points", s.game.formatStage(s.best.Stage), grouped(s.best.Points))) +
			fmt.Sprintf("\nYour longest streak is %d.", max(s.best.Streak, s.score.Streak))
	}
	return page
}
