package states

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/flinch-game/flinch/internal/client/campaign"
	"github.com/flinch-game/flinch/internal/client/menu"
	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// One person gets this many players in all, unless they choose the number of bots.
const (
	playersWithoutTeams = 4
	playersPerTeam      = 3
	maxPlayersInTeams   = 12
)

// The values that the sliders stop at.
var (
	goalStops = []float64{0, 1, 2, 3, 5, 10, 15, 20, 25, 30, 40, 50, 60, 75, 100, 150, 200, 300, 500, 1000}
	botStops  = []float64{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 19, 23, 31}
)

// hostMenu is the page on which a player sets up a game to host. It has the same rows in every mode, so that none moves
// from under the pointer.
type hostMenu struct {
	menu.Page
	game  *Game
	on    *screen
	offer HostOptions
	mode  sim.ModeRules

	choseBots bool // whether the player has set their number, which a change of mode then keeps
	mapTitle  string
}

func (g *Game) hostItem(on *screen) menu.Item {
	var h *hostMenu
	return menu.Item{Label: "Host", Do: func() {
		if h == nil {
			h = g.newHostMenu(on)
		}
		h.Select(0)
		on.Open(&h.Page)
	}}
}

// newHostMenu begins with the choices of the last game that was hosted, if there was one.
func (g *Game) newHostMenu(on *screen) *hostMenu {
	if h := g.lastHosted; h != nil {
		h.on = on
		h.list()
		return h
	}
	h := &hostMenu{Page: menu.Page{Title: "Host"}, game: g, on: on, offer: HostOptions{Map: g.client.MapName, Options: match.Options{}}}
	h.mapTitle = g.client.Map.Title
	if g.client.Map.Kind == maps.Ride {
		h.chooseFirstMap()
	}
	h.setMode(h.modes()[0])
	return h
}

func (h *hostMenu) modes() []sim.ModeRules { return h.game.client.Host.Rules.Modes()[sim.Coop:] }

// setMode chooses a mode, with its own goal and a map on which it can be played.
func (h *hostMenu) setMode(mode sim.ModeRules) {
	h.mode = mode
	h.offer.Mode = mode.Name
	h.offer.Goal = int(mode.Goal)
	if !h.choseBots {
		h.offer.Bots = usualBots(mode)
	}
	if !h.suits(h.offer.Map) {
		h.chooseFirstMap()
	}
	h.list()
}

func (h *hostMenu) list() {
	h.Text = cmp.Or(h.mode.About, h.mode.Title)
	h.Items = []menu.Item{
		{Label: "Start", Do: h.start, Values: func() []string { return []string{"The game lasts until you leave"} }},
		h.modeItem(),
		h.mapItem(),
		h.goalItem(),
		h.botsItem(),
		h.optionsItem(),
		h.on.fieldItem("Password", "None", &h.offer.Password, menu.Field{MaxLength: maxPasswordLength, Secret: true}),
		eitherItem("Who may join", &h.offer.Open, false, true, "This computer only", "Anyone on the network"),
		{Label: "Back", Do: h.on.Close},
	}
}

// usualBots returns how many bots give one person a match, with even teams.
func usualBots(mode sim.ModeRules) int {
	switch teams := len(mode.Teams); {
	case teams > 0:
		return teams*min(playersPerTeam, maxPlayersInTeams/teams) - 1
	case mode.Versus:
		return playersWithoutTeams - 1
	}
	return 0
}

func (h *hostMenu) start() {
	h.game.lastHosted = h
	offer := h.offer
	offer.Difficulty = h.game.client.NextDifficulty()
	offer.Options = match.Options{}
	for _, spec := range h.options() {
		if text, changed := h.offer.Options[spec.Name]; changed {
			offer.Options[spec.Name] = text
		}
	}
	request := h.game.request("")
	request.Password = offer.Password
	request.MapFile = offer.Map
	h.game.join(h.on, request, &offer)
}

func (h *hostMenu) modeItem() menu.Item {
	return menu.Item{
		Label:  "Mode",
		Values: func() []string { return []string{fittedValue(h.mode.Title)} },
		Adjust: func(steps int) {
			modes := h.modes()
			i := slices.IndexFunc(modes, func(m sim.ModeRules) bool { return m.Name == h.mode.Name })
			h.setMode(modes[(i+steps+2*len(modes))%len(modes)])
		},
	}
}

func (h *hostMenu) goalItem() menu.Item {
	if !h.mode.SidesCompete() {
		return menu.Item{Label: "Goal", Values: func() []string { return []string{"No score to reach"} }}
	}
	return stopSlider{
		stops: withStop(goalStops, float64(h.mode.Goal)),
		get:   func() float64 { return float64(h.offer.Goal) },
		set:   func(goal float64) { h.offer.Goal = int(goal) },
		show:  countOrNone,
	}.item("Goal")
}

func (h *hostMenu) botsItem() menu.Item {
	return stopSlider{
		stops: botStops,
		get:   func() float64 { return float64(h.offer.Bots) },
		set: func(bots float64) {
			h.offer.Bots = int(bots)
			h.choseBots = true
		},
		show: countOrNone,
	}.item("Bots")
}

func countOrNone(n float64) string {
	if n == 0 {
		return "None"
	}
	return strconv.Itoa(int(n))
}

func (h *hostMenu) isLesson(name string) bool {
	i := h.game.Campaign.Index(name)
	return i != noChapter && h.game.Campaign.Chapters[i].Lesson
}

// suits reports whether a map can be hosted in the chosen mode. A lesson is for one player.
func (h *hostMenu) suits(name string) bool {
	return !h.isLesson(name) && h.suitsKind(maps.SummaryOf(h.game.client.Host.Content, name).Kind)
}

// suitsKind is false for a ride where players fight each other, since it would have no enemies and would not move.
func (h *hostMenu) suitsKind(kind maps.Kind) bool {
	return campaign.Playable(kind, h.game.client.Host.Plugins) && (kind != maps.Ride || !h.mode.Versus)
}

func (h *hostMenu) chooseMap(name string) {
	h.offer.Map = name
	h.mapTitle = h.game.cardFor(name).title
}

func (h *hostMenu) chooseFirstMap() {
	names := h.game.mapNames()
	if i := slices.IndexFunc(names, h.suits); i >= 0 {
		h.chooseMap(names[i])
	}
}

// mapItem chooses the map. Left and Right step through those that suit the mode, and choosing the entry lists them.
func (h *hostMenu) mapItem() menu.Item {
	names := slices.DeleteFunc(h.game.mapNames(), h.isLesson)
	item := menu.ItemFor(plugins.Text{
		Label: "Map", Value: &h.offer.Map, Options: func() []string { return names },
		Show: func(string) string { return fittedValue(h.mapTitle) },
	})
	step := item.Adjust
	item.Adjust = func(steps int) {
		for range names {
			step(steps)
			if h.suits(h.offer.Map) {
				break
			}
		}
		h.chooseMap(h.offer.Map)
	}
	item.Do = func() { h.on.Open(h.mapListPage(names)) }
	return item
}

// mapListPage lists those of some maps that suit the mode, from the one that is chosen so far.
func (h *hostMenu) mapListPage(names []string) *menu.Page {
	entries := entriesOf(slices.DeleteFunc(h.game.summaries(names), func(m maps.Summary) bool { return !h.suitsKind(m.Kind) }))
	for i := range entries {
		name := entries[i].name
		entries[i].Marked = name == h.offer.Map
		entries[i].Do = func() {
			h.chooseMap(name)
			h.on.Close()
		}
	}
	list := newMapList(h.on, "Map to host", nil, entries)
	list.Select(max(0, len(list.above)+slices.IndexFunc(entries, func(e mapEntry) bool { return e.Marked })))
	return &list.Page
}
