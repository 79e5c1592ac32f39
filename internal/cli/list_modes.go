package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/flinch-game/flinch/internal/base/option"
	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

type modesReport struct {
	Modes   []modeEntry   `json:"modes"`
	Options []optionEntry `json:"options"`
}

type modeEntry struct {
	Name   string   `json:"name"`
	Title  string   `json:"title"`
	About  string   `json:"about"`
	Goal   int32    `json:"goal"`
	Versus bool     `json:"versus"`
	Teams  []string `json:"teams"`
	Plugin string   `json:"plugin"` // empty for a mode that needs none
}

type optionEntry struct {
	Name    string      `json:"name"`
	Label   string      `json:"label"`
	About   string      `json:"about"`
	Type    string      `json:"type"`
	Default string      `json:"default"` // as --option takes it
	Min     json.Number `json:"min,omitempty"`
	Max     json.Number `json:"max,omitempty"`
	Choices []string    `json:"choices,omitempty"`
	takes   string
}

var optionTypes = map[option.Kind]string{option.Switch: "bool", option.Whole: "int", option.Real: "float", option.Choice: "string"}

func (p *program) listModes() plugins.Subcommand {
	return plugins.Subcommand{
		Name: "modes", About: "list the modes and the rule options of a shared match", Flags: p.addWithoutAndMods,
		Run: func(_ context.Context, call plugins.Call) error {
			report := modesReport{Options: []optionEntry{}}
			for _, mode := range p.host.Rules.Modes()[sim.Coop:] {
				report.Modes = append(report.Modes, describeMode(mode, p.host.ModePlugins[mode.Name]))
			}
			for _, spec := range privileged.Of(p.host.Rules).Options() {
				report.Options = append(report.Options, describeOption(spec))
			}
			return printResult(call, report, report.text())
		},
	}
}

func describeMode(mode sim.ModeRules, plugin string) modeEntry {
	entry := modeEntry{Name: mode.Name, Title: mode.Title, About: mode.About, Goal: mode.Goal, Versus: mode.Versus, Teams: []string{}, Plugin: plugin}
	for _, team := range mode.Teams {
		entry.Teams = append(entry.Teams, team.Name)
	}
	return entry
}

func describeOption(spec option.Spec) optionEntry {
	entry := optionEntry{
		Name: spec.Name, Label: spec.Label, About: spec.About, Type: optionTypes[spec.Kind],
		Default: spec.Format(spec.Default), Choices: spec.Choices, takes: spec.Range(),
	}
	if spec.Choices == nil {
		entry.Min = json.Number(spec.Format(spec.Min))
		entry.Max = json.Number(spec.Format(spec.Max))
	}
	return entry
}

func (r modesReport) text() string {
	const none = "-"
	modes := [][]string{{"MODE", "GOAL", "TEAMS", "PLUGIN", "ABOUT"}}
	for _, m := range r.Modes {
		goal := none
		if m.Goal > 0 {
			goal = strconv.Itoa(int(m.Goal))
		}
		modes = append(modes, []string{m.Name, goal, cmp.Or(strings.Join(m.Teams, ", "), none), cmp.Or(m.Plugin, none), cmp.Or(m.About, m.Title)})
	}
	if len(r.Options) == 0 {
		return table(modes)
	}
	options := [][]string{{"OPTION", "DEFAULT", "TAKES", "ABOUT"}}
	for _, o := range r.Options {
		options = append(options, []string{o.Name, o.Default, o.takes, cmp.Or(o.About, o.Label)})
	}
	return table(modes) + "\n" + table(options)
}
