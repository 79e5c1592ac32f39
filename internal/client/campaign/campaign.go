// Package campaign is the order in which the maps are played, how a match is
// scored, and what the player has achieved so far. docs/campaign.md is the guide.
package campaign

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/tomldoc"
	"github.com/flinch-game/flinch/internal/base/suggest"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
)

// FileName is the campaign's name in the content.
const FileName = "campaign.toml"

// MaxMegabytes is the limit on that file, and on the one that holds progress.
const MaxMegabytes = 1

const (
	campaignVersion = 1
	maxChapters     = 100
	maxIdeaLength   = 120 // characters
)

// Campaign is chapters in order.
type Campaign struct {
	Chapters []Chapter
	Endless  Chapter  // whose Map is empty if there is none
	LeftOut  []string // maps that need a plugin which is not here
}

// Chapter is a map, and the idea that it brings.
type Chapter struct {
	Map    string // in lower case
	Idea   string
	Lesson bool     // whether it teaches, and is no fight to host
	Needs  []string // the plugins without which it is left out

	where string // the file and line that name its map
}

// Load returns the content's campaign, as far as some plugins can play it.
func Load(content fs.FS, present []plugins.Plugin) (Campaign, error) {
	data, err := assets.Read(content, FileName, MaxMegabytes)
	if err != nil {
		return Campaign{}, err
	}
	c, err := Parse(assets.Where(content, FileName), data)
	if err != nil {
		return Campaign{}, err
	}
	c = c.playableWith(present)
	return c, c.Check(maps.NamesIn(content))
}

// Parse reads a campaign. The name is for messages.
func Parse(name string, data []byte) (Campaign, error) {
	file, err := tomldoc.Parse(name, data)
	if err != nil {
		return Campaign{}, err
	}
	var c Campaign
	file.Version(campaignVersion)
	tables := file.Tables("chapter")
	if len(tables) == 0 || len(tables) > maxChapters {
		file.Fail("chapter", fmt.Errorf("a campaign has from 1 to %d of [[chapter]]", maxChapters))
		return Campaign{}, file.Err()
	}
	for _, t := range tables {
		lesson := t.Bool("lesson", false)
		c.Chapters = append(c.Chapters, c.readChapter(t))
		c.Chapters[len(c.Chapters)-1].Lesson = lesson
	}
	if t := file.Table("endless"); len(t.Unread()) > 0 {
		c.Endless = c.readChapter(t)
	}
	file.RejectUnread()
	return c, file.Err()
}

func (c Campaign) readChapter(t *tomldoc.Table) Chapter {
	chapter := Chapter{
		Map:   strings.ToLower(strings.TrimSpace(t.String("map", ""))),
		Idea:  strings.Join(strings.Fields(t.String("idea", "")), " "),
		Needs: t.Strings("needs", nil),
		where: t.Where("map"),
	}
	t.RejectUnread()
	if chapter.Map == "" {
		t.Fail("map", errors.New(`give a map's name, as in map = "plaza"`))
	} else if c.Index(chapter.Map) >= 0 {
		t.Fail("map", fmt.Errorf("the map %q is a chapter already, and progress is kept by map", chapter.Map))
	}
	if utf8.RuneCountInString(chapter.Idea) > maxIdeaLength {
		t.Fail("idea", fmt.Errorf("the idea is longer than the limit of %d characters", maxIdeaLength))
	}
	return chapter
}

// lacks returns the first plugin that a chapter needs and does not have, or else "".
func (c Chapter) lacks(present []plugins.Plugin) string {
	for _, name := range c.Needs {
		if !slices.ContainsFunc(present, func(p plugins.Plugin) bool { return strings.EqualFold(p.Name, name) }) {
			return name
		}
	}
	return ""
}

// Warnings says which chapters some plugins could not play.
func (c Campaign) Warnings(present []plugins.Plugin) (warnings []error) {
	for _, chapter := range c.all() {
		if name := chapter.lacks(present); name != "" {
			warnings = append(warnings, fmt.Errorf("%s: %q is left out, as it needs the plugin %q", chapter.where, chapter.Map, name))
		}
	}
	return warnings
}

func (c Campaign) playableWith(present []plugins.Plugin) Campaign {
	unplayable := func(chapter Chapter) bool { return chapter.lacks(present) != "" }
	for _, chapter := range c.all() {
		if unplayable(chapter) {
			c.LeftOut = append(c.LeftOut, chapter.Map)
		}
	}
	c.Chapters = slices.DeleteFunc(c.Chapters, unplayable)
	if unplayable(c.Endless) {
		c.Endless = Chapter{}
	}
	return c
}

func (c Campaign) all() []Chapter { return append(slices.Clone(c.Chapters), c.Endless) }

// Check fails if the campaign names a map that is not known.
func (c Campaign) Check(known []string) error {
	for _, chapter := range c.all() {
		if chapter.Map != "" && !slices.Contains(known, chapter.Map) {
			return fmt.Errorf("%s: %w", chapter.where, suggest.Unknown("map", chapter.Map, known))
		}
	}
	return nil
}

// Index returns which chapter a map is, from 0, or else -1.
func (c Campaign) Index(mapName string) int {
	return slices.IndexFunc(c.Chapters, func(chapter Chapter) bool { return strings.EqualFold(chapter.Map, mapName) })
}

// Event is logged when a chapter is begun, finished or skipped.
type Event struct {
	Map    string `json:"map"`
	Number int    `json:"number"` // from 1
	Status Status `json:"status"`
}

// EventName returns "chapter".
func (Event) EventName() string { return "chapter" }

// Status is how far a player has got with a chapter.
type Status string

// A chapter that is skipped or finished is behind the player.
const (
	Begun    Status = "begun"
	Skipped  Status = "skipped"
	Finished Status = "finished"
)
