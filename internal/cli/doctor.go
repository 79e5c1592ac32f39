package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/flinch-game/flinch/internal/client/campaign"
	"github.com/flinch-game/flinch/internal/client/display"
	"github.com/flinch-game/flinch/internal/client/input"
	"github.com/flinch-game/flinch/internal/client/leaderboard"
	"github.com/flinch-game/flinch/internal/client/settings"
	"github.com/flinch-game/flinch/internal/platform/speaker"
	"github.com/flinch-game/flinch/internal/platform/window"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
)

func (p *program) doctor() plugins.Subcommand {
	return plugins.Subcommand{
		Name: "doctor", About: "check the display, the devices, the settings and the saved progress, and say how to mend each",
		Flags: p.addPluginFlags,
		Run: func(_ context.Context, call plugins.Call) error {
			s, err := settings.New(p.host.Plugins)
			if err != nil {
				return err
			}
			findings := append(examineDisplay(), finding("sound", "the default device", speaker.Probe()), finding("settings", settings.File(), s.Load(settings.File())))
			_, err = campaign.LoadProgress(campaign.ProgressFile())
			findings = append(findings, finding("progress", campaign.ProgressFile(), err))
			_, err = leaderboard.Load(leaderboard.File())
			findings = append(findings, finding("leaderboard", leaderboard.File(), err))
			for _, warning := range s.Warnings() {
				findings = append(findings, finding("bindings", "", warning))
			}
			for _, plugin := range p.host.Plugins {
				if plugin.Diagnose != nil {
					findings = append(findings, plugin.Diagnose()...)
				}
			}
			var rows [][]string
			for _, f := range findings {
				verdict := "no"
				if f.OK {
					verdict = "ok"
				}
				rows = append(rows, []string{verdict, f.Topic, f.Detail})
			}
			return printResult(call, struct {
				Findings []plugins.Finding `json:"findings"`
			}{findings}, table(rows))
		},
	}
}

func finding(topic, found string, err error) plugins.Finding {
	if err != nil {
		return plugins.Finding{Topic: topic, Detail: err.Error()}
	}
	return plugins.Finding{Topic: topic, OK: true, Detail: found}
}

func examineDisplay() []plugins.Finding {
	d, err := display.OpenHidden(func(error) {}) // An empty scene has no shaders that could fail.
	if err != nil {
		untried := errors.New("not tried, as it needs a window")
		if errors.Is(err, window.ErrNoOpenGL) {
			return []plugins.Finding{finding("display", "found", nil), finding("opengl", "", err), finding("gamepad", "", untried)}
		}
		return []plugins.Finding{finding("display", "", err), finding("opengl", "", untried), finding("gamepad", "", untried)}
	}
	defer d.Close()
	driver, software := d.Renderer.Driver()
	if software {
		driver += "; this is software, so install the graphics card's driver for speed"
	}
	empty := scene.Scene{Quality: d.Renderer.Suits(), Camera: scene.Camera{FOV: 1}}
	_, err = d.Renderer.Picture(&empty, 16, 16)
	driver += "; it suits " + settings.Qualities[1+empty.Quality] + " quality"
	return append([]plugins.Finding{finding("display", "found", nil), finding("opengl", driver, err)}, examinePads(d)...)
}

func examinePads(d *display.Display) (findings []plugins.Finding) {
	if err := d.AddPadMappings(); err != nil {
		findings = append(findings, finding("gamepad", "", err))
	}
	var devices input.Raw
	d.Poll(&devices)
	pads := slices.DeleteFunc(devices.Joysticks, func(j input.Joystick) bool { return !j.Mapped && !j.NeedsMapping() })
	for _, pad := range pads {
		detail := fmt.Sprintf("%q (%s)", pad.Name, pad.GUID)
		switch {
		case !pad.Mapped:
			detail += " is not known as a gamepad: in the game, hold any of its buttons to set it up, or add its line to " + display.PadMappingsFile()
		case pad.OtherFirmware:
			detail += " uses the mapping of another firmware version: if a control is wrong, set it up under Settings, Gamepads"
		}
		findings = append(findings, plugins.Finding{Topic: "gamepad", OK: pad.Mapped, Detail: detail})
	}
	if len(pads) == 0 {
		findings = append(findings, finding("gamepad", "", errors.New("none found: plug one in at any time, or play with keys and mouse")))
	}
	return findings
}
