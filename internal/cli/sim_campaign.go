package cli

import (
	"context"
	"fmt"
	"hash/fnv"
	"io"
	"strings"

	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/internal/client/campaign"
	"github.com/flinch-game/flinch/sim"
)

const (
	wholeCampaign = "campaign" // in place of a map
	maxTries      = 5          // at a chapter
)

// campaignResult holds the totals over every try. Its outcome is that of the first chapter that was not won.
type campaignResult struct {
	simResult
	Chapters []chapterResult `json:"chapters"`
}

type chapterResult struct {
	Map     string   `json:"map"`
	Outcome string   `json:"outcome"` // of the last try
	Ticks   sim.Tick `json:"ticks"`   // of all of them
	Tries   int      `json:"tries"`
}

// playCampaign has the bot play each chapter, and try again with the next seed if it does not win.
func (p *program) playCampaign(ctx context.Context, t simRun, config client.Config) (campaignResult, error) {
	total := campaignResult{simResult: simResult{Outcome: won}}
	hash := fnv.New64a()
	story, err := campaign.Load(p.host.Content, p.host.Plugins)
	if err != nil {
		return total, err
	} else if len(story.Chapters) == 0 {
		return total, fmt.Errorf("%s: every chapter needs a plugin that is not here", p.host.Content.Where(campaign.FileName))
	}
	firstSeed := *t.seed
	for i, chapter := range story.Chapters {
		config.MapName = chapter.Map
		config.Map, err = p.loadMap(chapter.Map)
		if err != nil {
			return total, err
		}
		played := chapterResult{Map: chapter.Map}
		for ; played.Outcome != won && played.Tries < maxTries; played.Tries++ {
			config.Log.Write(0, campaign.Event{Map: chapter.Map, Number: i + 1, Status: campaign.Begun})
			t.seed = new(firstSeed + uint64(played.Tries))
			r, err := t.play(ctx, config)
			if err != nil {
				return total, err
			}
			played.Outcome = r.Outcome
			played.Ticks += r.Ticks
			if r.Outcome == won {
				config.Log.Write(r.Ticks, campaign.Event{Map: chapter.Map, Number: i + 1, Status: campaign.Finished})
			}
			total.add(r)
			_, _ = io.WriteString(hash, r.Hash) // Writing to a hash cannot fail.
		}
		total.Chapters = append(total.Chapters, played)
		if total.Outcome == won {
			total.Outcome = played.Outcome
		}
	}
	total.Hash = fmt.Sprintf("%016x", hash.Sum64())
	return total, nil
}

func (c *campaignResult) add(r simResult) {
	c.Ticks += r.Ticks
	c.HitsTaken += r.HitsTaken
	c.Dodges += r.Dodges
	c.Kills += r.Kills
	c.Grazes += r.Grazes
	c.Score += r.Score
	c.aim.Shots += r.aim.Shots
	c.aim.Landed += r.aim.Landed
	c.Accuracy = c.aim.Accuracy()
	c.profile = r.profile // It covers every try so far.
}

func (c campaignResult) String() string {
	var rows [][]string
	for _, chapter := range c.Chapters {
		rows = append(rows, []string{chapter.Map, chapter.Outcome, fmt.Sprintf("%.1f s", chapter.Ticks.Seconds()), fmt.Sprint("tries: ", chapter.Tries)})
	}
	return table(rows) + c.simResult.String()
}

func isCampaign(mapName string) bool { return strings.EqualFold(mapName, wholeCampaign) }
