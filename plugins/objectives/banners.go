package objectives

import (
	"cmp"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/synth"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// In seconds.
const (
	bannerLife    = 3.2
	minBannerLife = 1.4 // when another is waiting
	maxWait       = 5   // after which an announcement that has not had its turn is out of date
	bannerFade    = 0.2
)

// maxWaiting is how many banners may wait their turn. In a flood, the oldest are dropped.
const maxWaiting = 3

// In canvas units.
const (
	bannerGap     = 3
	bannerHeight  = 30
	bannerLine    = 19 // of a text that takes two
	bannerPadding = 16
)

// rivalPitch lowers the sound of another team's announcement by a fourth.
const rivalPitch = 0.75

var sounds = []plugins.Sound{{Name: "announcement", Generate: announcementSound, Kind: plugins.MenuSound, Priority: plugins.UrgentPriority}}

// announcementSound is a soft drum, and three bells upward.
func announcementSound(rng synth.RNG) (left, right synth.Wave) {
	return synth.OneShot(0.4, synth.Thump(140, 70, 0.04).Level(0.5),
		rng.Bell(synth.Note(19), 0.08).Level(0.8), rng.Bell(synth.Note(24), 0.08).Level(0.8).After(0.08), rng.Bell(synth.Note(31), 0.2).Level(1).After(0.16))
}

type banner struct {
	text string
	team sim.Team
	at   float32 // the match's time when it came, or for the current one when it was shown
}

// banners shows one announcement at a time.
type banners struct {
	current banner
	waiting []banner
	texts   scene.TextCache

	lines []string // of the current banner
	style scene.Style
	width float32 // to which the lines are fitted

	introduced bool     // whether the player has been told about the mode
	team       sim.Team // that they were last told is theirs
}

func (b *banners) update(f *plugins.Frame, audio plugins.Audio) {
	for _, event := range f.Events {
		if a, ok := event.(sim.Announcement); ok {
			name := cmp.Or(f.Names[a.Player], "Someone")
			b.add(banner{plain(strings.ReplaceAll(plain(a.Text), "{player}", name)), a.Team, f.Time()})
		}
	}
	b.waiting = slices.DeleteFunc(b.waiting, func(old banner) bool { return f.Time() > old.at+maxWait })
	if b.secondsLeft(f) <= 0 {
		b.current = banner{}
	}
	if b.introduce(f, audio) || b.current.text != "" || len(b.waiting) == 0 {
		return
	}
	b.show(f, audio, b.waiting[0])
	b.waiting = slices.Delete(b.waiting, 0, 1)
}

func (b *banners) add(next banner) {
	if strings.TrimSpace(next.text) == "" {
		return
	}
	b.waiting = slices.DeleteFunc(b.waiting, func(old banner) bool { return old.text == next.text })
	b.waiting = append(b.waiting, next)
	b.waiting = slices.Delete(b.waiting, 0, max(0, len(b.waiting)-maxWaiting))
}

// secondsLeft returns for how much longer the current banner is shown.
func (b *banners) secondsLeft(f *plugins.Frame) float32 {
	age := f.Time() - b.current.at
	if len(b.waiting) > 0 {
		return minBannerLife - age
	}
	return bannerLife - age
}

// introduce tells a player who has just entered, or changed teams, what the mode is and whose side they are on. It
// reports whether it did.
func (b *banners) introduce(f *plugins.Frame, audio plugins.Audio) bool {
	team := sim.TeamOf(f.Now, f.Player)
	if f.Watched || !f.Playing || !sim.Living(f.Now, f.Player) || b.introduced && team == b.team {
		return false
	}
	b.introduced = true
	b.team = team
	mode := f.Now.ModeRules()
	text := mode.Title
	if team != 0 {
		text = "Your team is " + f.Now.TeamInfo(team).Name
	}
	b.show(f, audio, banner{text: plain(text), team: team})
	if mode.About != "" {
		f.Notify(plain(mode.About))
	}
	return true
}

func (b *banners) show(f *plugins.Frame, audio plugins.Audio, next banner) {
	b.current = next
	b.current.at = f.Time()
	b.width = 0
	voice := plugins.Voice{Sound: "announcement"}
	if own := sim.TeamOf(f.Now, f.Player); own != 0 && next.team != 0 && next.team != own {
		voice.Pitch = rivalPitch
	}
	audio.Play(voice)
}

// fit sets the banner on one line in large letters, or else on two at most in small ones.
func (b *banners) fit(width float32) {
	b.width = width
	text := b.current.text
	b.style = scene.Style{Font: assets.Display, Size: 22, Align: scene.Centre}.Fit(text, width)
	b.lines = []string{text}
	if b.style.Size >= labelStyle.Size {
		return
	}
	b.style = labelStyle
	b.style.Align = scene.Centre
	b.lines = b.style.Wrap(text, width)
	if len(b.lines) > 2 {
		b.lines = []string{b.lines[0], truncated(&b.texts, strings.Join(b.lines[1:], " "), b.style, width)}
	}
}

// draw draws the current banner under an edge, and returns its own bottom edge.
func (b *banners) draw(f *plugins.Frame, top float32) (bottom float32) {
	if b.current.text == "" {
		return top
	}
	c := &f.Scene.Canvas
	if width := headerWidth(c) - 2*bannerPadding; width != b.width {
		b.fit(width)
	}
	alpha := min(1, b.secondsLeft(f)/bannerFade)
	fill := f.Now.TeamInfo(b.current.team).Colour
	style := b.style
	style.Colour = inkOn(fill).Fade(alpha)
	plate := scene.Rect{Y: top + bannerGap, H: bannerHeight + bannerLine*float32(len(b.lines)-1)}
	for _, line := range b.lines {
		plate.W = max(plate.W, style.Width(line)+2*bannerPadding)
	}
	plate.X = (c.W - plate.W) / 2
	c.Reserve(plate)
	c.Slant(scene.Rect{X: plate.X - 2, Y: plate.Y - 1, W: plate.W + 4, H: plate.H + 2}, colour.Panel.Fade(alpha))
	c.Slant(plate, fill.Fade(alpha))
	for i, line := range b.lines {
		c.Text(line, c.W/2, plate.Y+bannerHeight/2+bannerLine*float32(i), style)
	}
	return plate.Y + plate.H
}
