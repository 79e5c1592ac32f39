//go:build linux && cgo

package e2e

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"text/tabwriter"
	"time"
)

var (
	soakFor  = flag.Duration("soak", 0, "how long the soak lasts; without it, there is none")
	soakSeed = flag.Uint64("soak-seed", 1, "decides the soak's input")
)

// Nothing that is pressed at random may confirm a menu's entry, since death can bring one up at any time.
const soakSettings = "version = 1\n[display]\nquality = 'low'\n[bindings]\nfire = ['G', 'PadRT']\njump = ['J']\n"

var (
	soakKeys = strings.Fields("w w w a s d q e c g g g j r f 1 2 3 4 Shift_L F5")
	soakPad  = []padPart{leftStickY, rightStickX, rightTrigger, leftBumper}
)

const (
	inputsPerVisit = 12
	minRounds      = 4 // of all maps, for the early ones to be compared with the late
)

// soak is a monkey tester: it gives random input, but can also work through the menus.
type soak struct {
	*machine
	game   *game
	random *rand.Rand
	pad    pad
	camera *webcam // nil while unplugged
}

// usage is the resources that the game holds as it enters a map, by name.
type usage struct {
	place   string
	figures map[string]int
}

func TestASoakLeavesMemoryGoroutinesAndOpenGLObjectsLevel(t *testing.T) {
	if *soakFor == 0 {
		t.Skip(`"make soak" runs it`)
	}
	places, err := filepath.Glob("../maps/*.toml")
	must(t, err)
	s := &soak{machine: newMachine(t), random: rand.New(rand.NewPCG(*soakSeed, 0))}
	s.listening = true
	s.write(settingsFile, soakSettings)
	s.pad = s.plugPad()
	s.camera = s.plugWebcam()
	s.game = s.play("--camera", "0", "--seed", fmt.Sprint(*soakSeed))
	s.game.await(state("start"))

	var visits []usage
	defer func() { t.Log("\n" + tabulate(visits)) }()
	for end := time.Now().Add(*soakFor); time.Now().Before(end); {
		visits = append(visits, s.enter(len(visits)%len(places)))
		for range inputsPerVisit {
			s.randomInput()
		}
		s.changeQuality()
		s.openMenu()
		s.press("Up", "Up", "Return")
		if s.state() == "menu" { // It asks first if the match has got anywhere.
			s.press("Down", "Return")
		}
		s.game.await(state("start"))
		if stderr := s.game.stderr(); strings.Contains(strings.ToLower(stderr), "panic") {
			t.Fatal(stderr)
		}
	}
	t.Logf("standard error:\n%s", s.game.stderr())
	rounds := len(visits) / len(places)
	if rounds < minRounds {
		t.Skipf("nothing crashed or hung, but %d rounds of the maps are too few to tell a leak", rounds)
	}
	half := rounds / 2 * len(places)
	expectNoGrowth(t, visits[len(visits)-2*half:][:half], visits[len(visits)-half:])
}

// press gives each key a frame of its own.
func (s *soak) press(keys ...string) {
	for _, key := range keys {
		s.xdotool("key", "--delay", "0", key)
		s.pad.settle()
	}
}

func (s *soak) state() string {
	s.pad.settle()
	s.game.readEvents()
	s.game.next = len(s.game.events)
	return s.latest("state").Name
}

func (s *soak) latest(kind string) event {
	for _, e := range slices.Backward(s.game.events) {
		if e.Event == kind {
			return e
		}
	}
	return event{}
}

// enter goes from the start screen to one of the maps that are listed under More and Chapters.
func (s *soak) enter(place int) usage {
	s.press("Up", "Up", "Up", "Return", "Down", "Return")
	s.press(slices.Repeat([]string{"Down"}, 1+place)...)
	s.xdotool("key", "Return")
	s.game.waitUntil("the map", func() bool {
		s.game.readEvents()
		return s.latest("state").Name != "start"
	})
	s.state()
	var told struct {
		Map        string
		Heap       int `json:"heap_bytes"`
		Goroutines int
		OpenGL     map[string]int
	}
	must(s.t, json.Unmarshal([]byte(s.latest("resources").line), &told))
	process := fmt.Sprint("/proc/", s.game.process.Pid)
	files, err := os.ReadDir(process + "/fd")
	must(s.t, err)
	sizes, err := os.ReadFile(process + "/statm")
	must(s.t, err)
	pages, err := strconv.Atoi(strings.Fields(string(sizes))[1])
	must(s.t, err)
	figures := map[string]int{"heap MB": told.Heap >> 20, "RSS MB": pages * os.Getpagesize() >> 20, "goroutines": told.Goroutines, "files": len(files)}
	maps.Copy(figures, told.OpenGL)
	return usage{told.Map, figures}
}

// openMenu pauses afresh, so that the first entry is the chosen one. After a death, it plays again first.
func (s *soak) openMenu() {
	s.game.waitUntil("the menu", func() bool {
		before := s.state()
		if before == "start" {
			s.enter(0)
			return false
		}
		s.press("Escape")
		return before == "play" && s.state() == "menu"
	})
}

// changeQuality selects the next quality, under Settings and Display.
func (s *soak) changeQuality() {
	if s.random.IntN(3) == 0 {
		s.openMenu()
		s.press("Down", "Return", "Down", "Down", "Down", "Down", "Down", "Return", "Down", []string{"Left", "Right"}[s.random.IntN(2)], "Escape", "Escape")
	}
}

func (s *soak) randomInput() {
	between := func(least, most int) string { return strconv.Itoa(least + s.random.IntN(most-least)) }
	switch s.random.IntN(14) {
	case 0:
		s.xdotool("getwindowfocus", "windowsize", between(160, 480), between(90, 270))
	case 1:
		s.pad.unplug()
		s.game.await(device("gamepad", false))
		s.pad.pipe.Close()
		s.pad = s.plugPad()
		s.game.await(device("gamepad", true))
	case 2:
		if s.camera == nil {
			s.camera = s.plugWebcam()
		} else {
			s.unplugWebcam()
			s.camera = nil
		}
	case 3:
		if s.camera != nil {
			s.camera.moveFace(s.random.IntN(2*faceWidth) - faceWidth)
		}
	case 4:
		s.openMenu()
	case 5, 6:
		s.xdotool("mousemove_relative", "--", between(-300, 300), between(-40, 40))
	case 7, 8:
		s.pad.tap(soakPad[s.random.IntN(len(soakPad))])
	default:
		a, b := soakKeys[s.random.IntN(len(soakKeys))], soakKeys[s.random.IntN(len(soakKeys))]
		s.xdotool("keydown", a, "keydown", b, "sleep", "0."+between(1, 9), "keyup", a, "keyup", b)
	}
	if s.state() == "menu" {
		s.press("Escape")
	}
}

// expectNoGrowth checks for leaks: it compares the peaks of the same number of visits to each map. The slack is for what is
// made on first use, such as a shader for one quality, and for whether the camera happens to be open.
func expectNoGrowth(t *testing.T, early, late []usage) {
	const slack, slackShare = 3, 0.15
	peak := func(visits []usage, name string) (most int) {
		for _, v := range visits {
			most = max(most, v.figures[name])
		}
		return most
	}
	for _, name := range slices.Sorted(maps.Keys(early[0].figures)) {
		was, is := peak(early, name), peak(late, name)
		t.Logf("%s: at most %d early, and %d late", name, was, is)
		if is > was+slack+int(slackShare*float64(was)) {
			t.Errorf("%s is not level", name)
		}
	}
}

func tabulate(visits []usage) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', tabwriter.AlignRight)
	for i, v := range visits {
		names := slices.Sorted(maps.Keys(v.figures))
		if i == 0 {
			fmt.Fprintf(table, "map\t%s\t\n", strings.Join(names, "\t"))
		}
		fmt.Fprint(table, v.place, "\t")
		for _, name := range names {
			fmt.Fprint(table, v.figures[name], "\t")
		}
		fmt.Fprintln(table)
	}
	table.Flush()
	return text.String()
}
