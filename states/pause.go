package states

import "github.com/flinch-game/flinch/internal/client/menu"

// pause is the menu that lies over play.
type pause struct {
	*screen
	stack *Stack
	first *menu.Page
}

func (s *Stack) pause() pause {
	p := pause{screen: s.newScreen("menu"), stack: s}
	p.first = &menu.Page{Title: "Paused", Back: s.Pop, Items: []menu.Item{
		{Label: "Resume", Do: s.Pop},
		p.settingsItem(),
		s.screenshotItem(),
		p.confirmed(menu.Item{Label: "Restart", Do: s.retry}, s.soloLoss),
	}}
	if i := s.outing.chapter; i != noChapter {
		p.first.Heading, p.first.Text = s.chapterHeading(i), s.Campaign.Chapters[i].Idea
		p.first.Items = append(p.first.Items, p.confirmed(s.skipItem(), s.soloLoss))
	}
	leave := menu.Item{Label: "Start screen", Do: s.start}
	p.first.Items = append(p.first.Items, p.confirmed(leave, s.soloLoss), p.confirmed(p.quitItem(), s.soloLoss))
	p.Show(p.first)
	return p
}

func (s *Stack) screenshotItem() menu.Item {
	return menu.Item{Label: "Screenshot", Do: func() { s.bare = true }}
}

func (p pause) Update(seconds float32) {
	// The menu's own controls come first, even if one of them is what opens it.
	nav := p.client.Input.Nav()
	if p.Page() == p.first && p.client.Input.Pressed("menu") && !nav.Confirm && !nav.Up && !nav.Down && !nav.Click {
		p.stack.Pop()
		return
	}
	p.screen.Update(seconds)
}
