package states

import (
	"fmt"

	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/internal/client/campaign"
	"github.com/flinch-game/flinch/internal/client/leaderboard"
	"github.com/flinch-game/flinch/internal/client/menu"
)

// dailyRun is the part of a solo session that makes it a daily ride. It keeps its date past midnight.
type dailyRun struct {
	date, mapName string
	best          leaderboard.Day // the day's best before the latest try
}

// dailyItem plays the day's ride, and shows the best on it so far.
func (g *Game) dailyItem() menu.Item {
	var date, best string
	values := func() []string {
		now := g.Now()
		if today := leaderboard.Date(now); today != date {
			date = today
			best = ""
			daily, _ := campaign.DailyAt(now, g.client.Host.Content, g.client.Host.Plugins)
			if day := g.Board.DailyBest(date, daily.Ride.Name); day.Points > 0 {
				best = "Best: " + grouped(day.Points) + speedTag(day.Speed)
			}
		}
		return []string{best}
	}
	return menu.Item{Label: "Daily ride", Do: g.playDaily, Values: values}
}

func (g *Game) playDaily() {
	now := g.Now()
	daily, found := campaign.DailyAt(now, g.client.Host.Content, g.client.Host.Plugins)
	if !found { // A mod's last ride has been removed meanwhile.
		return
	}
	run := &dailyRun{date: leaderboard.Date(now), mapName: daily.Ride.Name}
	introduction := g.cardFor(run.mapName)
	introduction.heading = run.heading()
	if g.changeMap(introduction, &client.Terms{Seed: daily.Seed, Difficulty: campaign.DailyDifficulty}) {
		g.beginSolo(noChapter, introduction)
		g.solo().daily = run
		g.client.Host.HeadTracking.OfferCalibration()
	}
}

func (d *dailyRun) heading() string { return "DAILY RIDE, " + d.date }

// recordDaily keeps the score of a daily ride, even if the player did not reach its end.
func (s *soloSession) recordDaily() {
	if s.daily == nil {
		return
	}
	board := s.game.Board
	s.daily.best = board.DailyBest(s.daily.date, s.daily.mapName)
	board.AddDay(leaderboard.Day{Date: s.daily.date, Map: s.daily.mapName, Points: s.score.Points, Speed: s.score.Speed})
	s.game.saveBoard()
}

func (g *Game) saveBoard() {
	if err := g.Board.Save(); err != nil {
		g.Warn(err)
	}
}

// describe has the results compare some points with the day's best.
func (d *dailyRun) describe(page *menu.Page, points int) {
	page.Heading = d.heading()
	badge := "TODAY'S BEST"
	best := grouped(d.best.Points) + atSpeed(d.best.Speed)
	switch {
	case points <= d.best.Points:
		badge = ""
		page.Text = fmt.Sprintf("Your best of today is %s.", best)
	case d.best.Points == 0:
		page.Text = "Everyone gets this ride until midnight UTC."
	default:
		page.Text = fmt.Sprintf("Your best of today was %s.", best)
	}
	page.Figures[0].Badge = badge
}
