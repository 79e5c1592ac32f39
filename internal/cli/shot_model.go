package cli

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/internal/base/suggest"
	"github.com/flinch-game/flinch/internal/client/display"
	"github.com/flinch-game/flinch/internal/client/studio"
	"github.com/flinch-game/flinch/sim"
)

func (p *program) renderModel(job *shotJob, file string) (*image.RGBA, error) {
	if job.hour != nil {
		return nil, usageError{errors.New("--hour is for a map: a model has the studio's light")}
	}
	if job.frames > 0 {
		return nil, usageError{errors.New("--frames is for a map")}
	}
	f, err := p.openModel(file)
	if err != nil {
		return nil, err
	}
	clip, err := job.chooseClip(f.Model)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	if err := job.checkOutput(); err != nil {
		return nil, err
	}
	posture := f.Model.Skeleton.Rest(nil)
	if clip != nil {
		clip.Apply(posture, float32(job.ticks)*sim.TickSeconds, 1)
	}
	s := studio.Stage(f.Model, posture, job.from, job.Width, job.Height)
	d, err := display.OpenHidden(p.printError)
	if err != nil {
		return nil, err
	}
	defer d.Close()
	d.SetQuality(s, cmp.Or(job.Quality, "high"), cmp.Or(job.Scale, 1))
	return d.Renderer.Picture(s, job.Width, job.Height)
}

// chooseClip returns the clip that --clip names, or the first clip if only --ticks was given.
func (job *shotJob) chooseClip(m *model.Model) (*model.Clip, error) {
	switch {
	case job.clip == "" && (job.ticks == 0 || len(m.Clips) == 0):
		return nil, nil
	case len(m.Clips) == 0:
		return nil, errors.New("--clip: the model has no animations")
	case m.Clip(job.clip) != nil:
		return m.Clip(job.clip), nil
	}
	i := slices.IndexFunc(m.Clips, func(c model.Clip) bool { return job.clip == "" || strings.EqualFold(c.Name, job.clip) })
	if i < 0 {
		return nil, suggest.Unknown("animation", job.clip, clipNames(m))
	}
	return &m.Clips[i], nil
}
