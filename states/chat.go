package states

import (
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/internal/client/menu"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/scene"
)

// In canvas units and seconds.
const (
	feedLeft        = 20
	feedWidth       = 400
	feedAbove       = 160 // the bottom edge, which leaves room for the health and for typing
	feedLine        = 22
	feedRecent      = 8  // lines in play, which the longest message fills
	feedKept        = 14 // and while typing
	lineLife        = 9
	killMessageLife = 2.5
)

var (
	phrases   = []string{"Hello!", "Good shot!", "Nice dodge!", "Follow me", "Help!", "Good game"}
	chatStyle = scene.Style{Font: assets.Body, Size: 16, Colour: colour.White}
)

// feed is the chat log and the kill message.
type feed struct {
	lines   []line
	kill    string
	killInk colour.RGBA
	killAge float32
}

// line is one wrapped line of a message.
type line struct {
	name, text string // a message's first line has the name
	ink        colour.RGBA
	age        float32
}

func (f *feed) add(chat protocol.Chat) chatEvent {
	plain := chatEvent{protocol.Plain(chat.Name, protocol.MaxNameLength), protocol.Plain(chat.Text, protocol.MaxChatLength)}
	name, ink := "", colour.Amber // the server's own, in a colour that no player can write in
	if plain.Name != "" {
		name, ink = plain.Name+":", colour.White
	}
	for _, text := range chatStyle.Wrap(strings.TrimSpace(name+" "+plain.Text), feedWidth) {
		l := line{text: text, ink: ink}
		if rest, found := strings.CutPrefix(text, name); found {
			l.name, l.text = name, rest
		}
		f.lines = append(f.lines, l)
		name = ""
	}
	f.lines = f.lines[max(0, len(f.lines)-feedKept):]
	return plain
}

func (f *feed) showKill(text string, ink colour.RGBA) {
	f.kill = text
	f.killInk = ink
	f.killAge = 0
}

func (f *feed) age(seconds float32) {
	f.killAge += seconds
	for i := range f.lines {
		f.lines[i].age += seconds
	}
}

// draw shows the recent lines, or all that are kept, above an edge.
func (f *feed) draw(c *scene.Canvas, bottom float32, all bool) {
	y := bottom
	for i := len(f.lines) - 1; i >= 0; i-- {
		l := f.lines[i]
		alpha := float32(1)
		if !all {
			alpha = min(1, lineLife-l.age)
			if alpha <= 0 || len(f.lines)-i > feedRecent {
				break
			}
		}
		y -= feedLine
		style := chatStyle
		indent := chatStyle.Width(l.name)
		c.Slant(scene.Rect{X: feedLeft, Y: y, W: indent + style.Width(l.text) + 20, H: feedLine}, colour.Panel.Fade(alpha))
		style.Colour = colour.Cyan.Fade(alpha)
		c.Text(l.name, feedLeft+10, y+feedLine/2, style)
		style.Colour = l.ink.Fade(alpha)
		c.Text(l.text, feedLeft+10+indent, y+feedLine/2, style)
	}
}

func (f *feed) drawKill(c *scene.Canvas) {
	if alpha := min(1, 3*(killMessageLife-f.killAge)); alpha > 0 && f.kill != "" {
		style := scene.Style{Font: assets.Display, Size: 24, Colour: f.killInk.Fade(alpha), Align: scene.Centre}
		width := style.Width(f.kill) + 36
		c.Slant(scene.Rect{X: (c.W - width) / 2, Y: c.H - 140, W: width, H: 38}, colour.Panel.Fade(alpha))
		c.Text(f.kill, c.W/2, c.H-121, style)
	}
}

// chat is the state of typing a line, at the foot of the feed.
type chat struct {
	session *onlineSession
	over    *onlinePlay
	field   menu.Field
}

func (s *onlineSession) chatField() menu.Field {
	return menu.Field{MaxLength: protocol.MaxChatLength, Done: s.say}
}

// say sends a line, and returns to the game.
func (s *onlineSession) say(text string) {
	s.Say(text)
	s.game.Pop()
}

func (*chat) Name() string { return "chat" }

func (*chat) typing() bool { return true }

func (c *chat) Update(float32) {
	nav := c.session.client.Input.Nav()
	if nav.Back {
		c.session.game.Pop()
		return
	}
	c.field.Type(nav)
}

func (c *chat) Draw(canvas *scene.Canvas) {
	c.over.drawCaptions(canvas)
	c.session.feed.draw(canvas, canvas.H-feedAbove, true)
	c.session.feed.drawKill(canvas)
	box := scene.Rect{X: feedLeft, Y: canvas.H - feedAbove + 6, W: feedWidth + 20, H: 36}
	c.field.Draw(canvas, box)
	box.Y, box.H = box.Y+box.H, 24
	canvas.Fill(box, colour.Ink.Fade(0.8))
	canvas.Text("Enter sends, Esc cancels", box.X+12, box.Y+box.H/2, scene.Style{Font: assets.Body, Size: 16, Colour: colour.Mist})
}

// phrasesItem returns the quick chat menu, for a player with a gamepad.
func (s *onlineSession) phrasesItem(on *screen) menu.Item {
	page := menu.Page{Title: "Chat"}
	for _, phrase := range phrases {
		page.Items = append(page.Items, menu.Item{Label: phrase, Do: func() { s.say(phrase) }})
	}
	page.Items = append(page.Items, menu.Item{Label: "Something else…", Do: func() {
		on.Open(&menu.Page{Title: "Chat", Field: new(s.chatField())})
	}})
	return on.submenu(page)
}
