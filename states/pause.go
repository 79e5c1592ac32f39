package states

import "github.com/flinch-game/flinch/internal/client/menu"

// pause is the menu that lies over play.
type pause struct {
	*screen
	game  *Game
	first *menu.Page
}

func (s *soloSession) pause() pause {
	p := pause{screen: s.game.newScreen("menu"), game: s.game}
	p.first = &menu.Page{Title: "Paused", Back: s.game.Pop, Items: []menu.Item{
		{Label: "Resume", Do: s.game.Pop},
		p.settingsItem(),
		s.game.screenshotItem(),
		p.confirmed(menu.Item{Label: "Restart", Do: s.retry}, s.soloLoss),
	}}
	if i := s.chapter; i != noChapter {
		p.first.Heading = s.game.chapterHeading(i)
		p.first.Text = s.game.Campaign.Chapters[i].Idea
		p.first.Items = append(p.first.Items, p.confirmed(s.skipItem(), s.soloLoss))
	}
	leave := menu.Item{Label: "Start screen", Do: s.game.start}
	p.first.Items = append(p.first.Items, p.confirmed(leave, s.soloLoss), p.confirmed(p.quitItem(), s.soloLoss))
	p.Show(p.first)
	return p
}

func (g *Game) screenshotItem() menu.Item {
	return menu.Item{Label: "Screenshot", Do: func() { g.hideMenu = true }}
}

func (p pause) Update(seconds float32) {
	// The menu's own controls come first, even if one of them is what opens it.
	nav := p.client.Input.Nav()
	if p.Page() == p.first && p.client.Input.Pressed("menu") && !nav.Confirm && !nav.Up && !nav.Down && !nav.Click {
		p.game.Pop()
		return
	}
	p.screen.Update(seconds)
}
