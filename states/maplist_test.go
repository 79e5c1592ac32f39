package states

import (
	"fmt"
	"testing"
)

// amongManyMaps returns a rig at the start screen, with maps that have a title and do not compile.
func amongManyMaps(t *testing.T) *rig {
	files := map[string]string{
		"twin1.toml": "title = 'Twin'\n" + smallGround,
		"twin2.toml": "title = 'Twin'\n" + smallGround,
		"zz.toml":    "title = 'The last of all, with a title that is far too long for any row of the list'",
	}
	for i := range 200 {
		files[fmt.Sprintf("m%03d.toml", i)] = fmt.Sprintf("title = 'Plot %d'", i)
	}
	r := newModdedRig(t, smallGround, []string{writeMaps(t, t.TempDir(), files)})
	r.tap("Escape")
	r.click("Start screen")
	return r
}

func TestALongListOfMapsCanBePagedAndScrolled(t *testing.T) {
	r := amongManyMaps(t)
	r.click("Chapters")
	r.expectText("212 maps")
	r.tap("PadDown", "PadRight", "PadRight")
	r.expectText("Plot 20", "Page")
	r.tap("PadLeft", "PadLeft")
	r.expectText("Difficulty")

	r.Devices.PointerX, r.Devices.PointerY = 696, 300
	r.set("MouseLeft", 1)
	r.run(0)
	r.Devices.PointerY = 599
	r.run(0)
	r.expectText("The last of all", "…", "Back")
}

func TestASearchFindsAMapByItsTitleOrName(t *testing.T) {
	r := amongManyMaps(t)
	r.click("Chapters", "Search")
	r.enter("nowhere")
	r.expectText("nowhere: 0 of 212")
	r.click("Search")
	r.enter("\x15 TWIN ")
	r.expectText("2 of 212", "Twin (twin1)", "Twin (twin2)")
	r.tap("Down", "Enter")
	if r.state() != "play" || r.MapName != "twin2" {
		t.Errorf("the state is %s on %s", r.state(), r.MapName)
	}
}

func TestTheMapToHostIsChosenFromTheList(t *testing.T) {
	r := amongManyMaps(t)
	r.click("Multiplayer", "Host", "Map", "Search")
	r.enter("m150")
	r.tap("Enter")
	r.expectText("Who may join", "Plot 150")
	r.tap("Right")
	r.expectText("Plot 151")
}
