//go:build linux && cgo

package e2e

import (
	"strings"
	"testing"
)

func chapter(mapName, status string) condition {
	return condition{"the chapter " + mapName + " " + status, func(e event) bool {
		return e.Event == "chapter" && strings.Contains(e.line, `"`+mapName+`"`) && strings.Contains(e.line, `"`+status+`"`)
	}}
}

func TestAFinishedChapterIsRememberedAndTheCampaignContinues(t *testing.T) {
	const raft = "box = [{at = [0, -1, 0], size = [9, 1, 9], material = 'concrete'}]\n[[entity]]\nclass = 'player'\nat = [0, 0, 3]\n"
	m := newMachine(t)
	m.write("mod/campaign.toml", "chapter = [{map = 'first'}, {map = 'second'}]")
	m.write("mod/maps/first.toml", raft+"[[entity]]\nclass = 'rifleman'\nat = [0, 0, -2]\nhold = true\n")
	m.write("mod/maps/second.toml", raft)
	begin := func(mapName string) *game {
		g := m.play("--mod", m.path("mod"), "--camera", "off", "--without", "rides") // The campaign is then the first entry.
		g.await(state("start"))
		m.xdotool("key", "Return")
		g.await(chapter(mapName, "begun"))
		return g
	}
	g := begin("first")
	g.await(state("play"))
	m.xdotool("mousedown", "1")
	g.await(chapter("first", "finished"))
	m.xdotool("mouseup", "1")
	g.stop()
	begin("second").await(state("play"))
}

func TestABrokenMapForTheChapterThatIsDueStillLeadsToTheStartScreen(t *testing.T) {
	m := newMachine(t)
	m.write("mod/campaign.toml", "chapter = [{map = 'first'}]")
	m.write("mod/maps/first.toml", "box = ")
	m.write("mod/maps/plaza.toml", "box = [{at = [0, -1, 0], size = [9, 1, 9], material = 'concrete'}]\nentity = [{class = 'player', at = [0, 0, 0]}]")
	m.play("--mod", m.path("mod"), "--camera", "off", "--without", "rides").await(state("start"))
}
