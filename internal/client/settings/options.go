package settings

import (
	"fmt"

	"github.com/flinch-game/flinch/internal/client/input"
	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// Options are the engine's own settings.
type Options struct {
	input.Tuning
	Lean, Duck, Sprint, Zoom string // Hold or Toggle
	SlowMotion               bool
	Difficulty               string
	RecordMatches            bool

	Name, Address string // as last used, to join a server
	Ping          bool   // whether it is shown

	plugins.Comfort
	LeanRoll     bool
	HeadParallax bool

	GameSpeed   float32 // of a solo match, as a share of real time
	HUDSize     float32 // times the usual
	ColourBlind bool
	Movements   string // LeansAndDucks, LeansOnly or DucksOnly

	FOV               float32 // degrees across a 16:9 picture
	Quality           string
	RenderScale       float32
	DynamicResolution float32 // the frames a second to hold by lowering the render scale, or 0
	Fullscreen, VSync bool
	FrameTimes        bool
	FrameCap          float32 // frames a second, or 0
}

// Qualities are the names of the levels of detail: "auto", and then those of scene.Quality in order.
var Qualities = []string{"auto", "low", "medium", "high"}

// The range of the render scale: the world's pixels to each of the window's, along a side.
const (
	MinScale = 0.25
	MaxScale = 2
)

// The range of the frame rate that dynamic resolution holds, in frames a second.
const (
	MinTargetFPS = 10
	MaxTargetFPS = 240
)

// MaxHUDSize is the largest size of the HUD, which leaves its widgets a canvas of at least 768 by 480 units.
const MaxHUDSize = 1.25

// A control is either held, or toggled by each press.
const (
	Hold   = "hold"
	Toggle = "toggle"
)

// These are the movements that a player may choose to play with.
const (
	LeansAndDucks = "leans and ducks"
	LeansOnly     = "leans only"
	DucksOnly     = "ducks only"
)

// Moves returns the movements that the player has chosen to play with.
func (o *Options) Moves() sim.Moves {
	return sim.Moves{Lean: o.Movements != DucksOnly, Duck: o.Movements != LeansOnly}
}

// accessTable is the table of the Access section, whose page plugins can add to.
const accessTable = "access"

func defaults() Options {
	return Options{
		Tuning: input.Tuning{MouseSensitivity: 1, StickSensitivity: 1, DeadZone: 0.15, AimAssist: 0.6},
		Lean:   Hold, Duck: Hold, Sprint: Hold, Zoom: Hold, SlowMotion: true, Difficulty: "normal", RecordMatches: true,
		Comfort: plugins.Comfort{Bob: true, Shake: true, Flashes: true}, LeanRoll: true, HeadParallax: true,
		GameSpeed: 1, HUDSize: 1, Movements: LeansAndDucks,
		FOV: 95, Quality: "auto", RenderScale: 1, VSync: true,
	}
}

func (o *Options) sections() []Section {
	modes := []string{Hold, Toggle}
	return []Section{
		{Table: accessTable, Title: "Access", Settings: []plugins.Setting{
			plugins.Slider{Key: "game_speed", Label: "Game speed, when alone", Value: &o.GameSpeed, Min: 0.5, Max: 1, Step: 0.1, Show: percent},
			plugins.Slider{Key: "hud_size", Label: "HUD size", Value: &o.HUDSize, Min: 0.75, Max: MaxHUDSize, Step: 0.05, Show: percent},
			plugins.Switch{Key: "colour_blind", Label: "Colour-blind palette", Value: &o.ColourBlind},
			plugins.Choice{Key: "movements", Label: "Play with", Value: &o.Movements, Options: []string{LeansAndDucks, LeansOnly, DucksOnly}},
		}},
		{Table: "game", Title: "Game", Settings: []plugins.Setting{
			plugins.Choice{Key: "difficulty", Label: "Difficulty, from the next match", Value: &o.Difficulty, Options: match.Difficulties},
			plugins.Switch{Key: "slow_motion", Label: "Slow motion after a dodge", Value: &o.SlowMotion},
			plugins.Choice{Key: "lean", Label: "Lean", Value: &o.Lean, Options: modes},
			plugins.Choice{Key: "duck", Label: "Duck", Value: &o.Duck, Options: modes},
			plugins.Choice{Key: "sprint", Label: "Sprint", Value: &o.Sprint, Options: modes},
			plugins.Choice{Key: "zoom", Label: "Zoom", Value: &o.Zoom, Options: modes},
			plugins.Switch{Key: "record_matches", Label: "Record every match", Value: &o.RecordMatches},
		}},
		{Table: "aim", Title: "Aim", Settings: []plugins.Setting{
			plugins.Slider{Key: "mouse_sensitivity", Label: "Mouse sensitivity", Value: &o.MouseSensitivity, Min: 0.05, Max: 8, Step: 0.05},
			plugins.Slider{Key: "stick_sensitivity", Label: "Stick sensitivity", Value: &o.StickSensitivity, Min: 0.2, Max: 3, Step: 0.1},
			plugins.Slider{Key: "dead_zone", Label: "Stick dead zone", Value: &o.DeadZone, Max: 0.5, Step: 0.01, Show: percent},
			plugins.Slider{Key: "aim_assist", Label: "Aim assist on the stick", Value: &o.AimAssist, Max: 1, Step: 0.1, Show: percent},
			plugins.Switch{Key: "invert_look", Label: "Invert up and down", Value: &o.InvertLook},
		}},
		{Table: "display", Title: "Display", Settings: []plugins.Setting{
			plugins.Switch{Key: "fullscreen", Label: "Full screen", Value: &o.Fullscreen},
			plugins.Choice{Key: "quality", Label: "Quality", Value: &o.Quality, Options: Qualities},
			plugins.Slider{Key: "render_scale", Label: "Render scale", Value: &o.RenderScale, Min: MinScale, Max: MaxScale, Step: 0.05, Show: percent},
			plugins.Slider{Key: "dynamic_resolution", Label: "Dynamic resolution", Value: &o.DynamicResolution, Max: MaxTargetFPS, Step: MinTargetFPS, Show: targetRate},
			plugins.Slider{Key: "field_of_view", Label: "Field of view", Value: &o.FOV, Min: 60, Max: 130, Step: 5, Show: degrees},
			plugins.Switch{Key: "vsync", Label: "Vertical sync", Value: &o.VSync},
			plugins.Slider{Key: "frame_cap", Label: "Frame cap", Value: &o.FrameCap, Max: 500, Step: 10, Show: frameRate},
			plugins.Switch{Key: "frame_times", Label: "Show frame times", Value: &o.FrameTimes},
		}},
		{Table: "comfort", Title: "Comfort", Settings: []plugins.Setting{
			plugins.Switch{Key: "head_parallax", Label: "Head-coupled perspective", Value: &o.HeadParallax},
			plugins.Switch{Key: "lean_roll", Label: "Roll with a lean", Value: &o.LeanRoll},
			plugins.Switch{Key: "view_bob", Label: "View bob", Value: &o.Bob},
			plugins.Switch{Key: "shake", Label: "Shake", Value: &o.Shake},
			plugins.Switch{Key: "flashes", Label: "Flashes", Value: &o.Flashes},
		}},
		{Table: "online", Title: "Online", Settings: []plugins.Setting{
			plugins.Switch{Key: "ping", Label: "Show ping and loss", Value: &o.Ping},
			plugins.Text{Key: "name", Value: &o.Name},
			plugins.Text{Key: "address", Value: &o.Address},
		}},
	}
}

func percent(share float32) string { return fmt.Sprintf("%.0f%%", 100*share) }
func degrees(angle float32) string { return fmt.Sprintf("%.0f°", angle) }

func frameRate(limit float32) string {
	if limit == 0 {
		return "None"
	}
	return fmt.Sprintf("%.0f", limit)
}

func targetRate(fps float32) string {
	if fps == 0 {
		return "Off"
	}
	return fmt.Sprintf("%.0f fps", fps)
}
