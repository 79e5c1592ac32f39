//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// The targets for resident memory, in megabytes.
const (
	maxAfterEveryMap = 500
	maxInLargestCity = 600
)

// visitLength is how long a map is played. It is short enough for the game to be left without a question.
const visitLength = 2 * time.Second

// largestCity has the most blocks that a map may have.
const largestCity = `entity = [
  {class = "city", at = [0, 0, 0], across = 20, along = 20, traffic = 8},
  {class = "player", at = [8, 0, 30]},
  {class = "rifleman", at = [0, 0, -100]},
]`

// These keys lead from the start screen to the first map of a list, and from play to entries of the pause menu.
var (
	toChapters    = []string{"Up", "Up", "Up", "Return", "Down", "Return", "Down"}
	toRides       = []string{"Down", "Return"}
	toStartScreen = []string{"Escape", "Up", "Up", "Return"}
	toRestart     = []string{"Escape", "Down", "Down", "Down", "Return"}
)

// memory plays through the real window and its menus. It needs xdotool, and Linux.
func (b *drawBench) memory() error {
	if err := b.afterEveryMap(); err != nil {
		return err
	}
	return b.inLargestCity()
}

// afterEveryMap visits every built-in map in one process, and then the plaza again.
func (b *drawBench) afterEveryMap() error {
	list, err := b.builtInMaps()
	if err != nil {
		return err
	}
	game, err := b.openWindow("start")
	if err != nil {
		return err
	}
	defer game.quit()
	routes := map[string][]string{}
	for _, route := range routesTo(list) {
		name, err := game.visit(route)
		if err != nil {
			return err
		}
		routes[name] = route
		if err := game.pressUntil("start", toStartScreen); err != nil {
			return err
		}
	}
	for _, m := range list {
		if routes[m.Name] == nil {
			return fmt.Errorf("the menus did not lead to %s", m.Name)
		}
	}
	if _, err := game.visit(routes["plaza"]); err != nil {
		return err
	}
	resident, err := game.residentMegabytes()
	if err != nil {
		return err
	}
	game.quit()
	b.add(check{
		Name: "MB on the plaza after every map", Value: float64(resident), AtMost: maxAfterEveryMap,
		Note: fmt.Sprintf("%d maps, with a peak of %d MB", len(list), peakMegabytes(game.Cmd)),
	})
	return nil
}

// routesTo returns the keys that start each of the maps from the start screen. Only the game knows which starts which.
func routesTo(list []builtInMap) (routes [][]string) {
	chapters, rides := toChapters, toRides
	for _, m := range list {
		next := &chapters
		if m.Kind == "ride" {
			next = &rides
		}
		routes = append(routes, slices.Concat(*next, []string{"Return"}))
		*next = slices.Concat(*next, []string{"Down"})
	}
	return routes
}

// inLargestCity plays the largest city, and restarts it, for which two matches are in memory at once.
func (b *drawBench) inLargestCity() error {
	file := filepath.Join(b.folder, "city400.toml")
	if err := os.WriteFile(file, []byte(largestCity), 0o600); err != nil {
		return err
	}
	game, err := b.openWindow("play", file)
	if err != nil {
		return err
	}
	defer game.quit()
	time.Sleep(visitLength)
	if _, err := game.visit(toRestart); err != nil {
		return err
	}
	game.quit()
	b.add(check{Name: "peak MB in a city of 400 blocks", Value: float64(peakMegabytes(game.Cmd)), AtMost: maxInLargestCity, Note: "with a restart"})
	return nil
}
