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
	"github.com/flinch-game/flinch/internal/client/studio"
	"github.com/flinch-game/flinch/sim"
)

func (p *program) photographModel(ph *photo, file string) (*image.RGBA, error) {
	if ph.hour != nil {
		return nil, usageError{errors.New("--hour is for a map: a model has the studio's light")}
	}
	if ph.frames > 0 {
		return nil, usageError{errors.New("--frames is for a map")}
	}
	f, err := p.openModel(file)
	if err != nil {
		return nil, err
	}
	clip, err := ph.chooseClip(f.Model)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	if err := ph.checkOutput(); err != nil {
		return nil, err
	}
	posture := f.Model.Skeleton.Rest(nil)
	if clip != nil {
		clip.Apply(posture, float32(ph.ticks)*sim.TickSeconds, 1)
	}
	s := studio.Stage(f.Model, posture, ph.from, ph.width, ph.height)
	d, err := openHiddenDisplay(p.complain)
	if err != nil {
		return nil, err
	}
	defer d.Close()
	d.tune(s, cmp.Or(ph.quality, "high"), cmp.Or(ph.scale, 1))
	return d.renderer.Picture(s, ph.width, ph.height)
}

// chooseClip returns the clip that was named, or for --ticks alone the first.
func (ph *photo) chooseClip(m *model.Model) (*model.Clip, error) {
	switch {
	case ph.clip == "" && (ph.ticks == 0 || len(m.Clips) == 0):
		return nil, nil
	case len(m.Clips) == 0:
		return nil, errors.New("--clip: the model has no animations")
	case m.Clip(ph.clip) != nil:
		return m.Clip(ph.clip), nil
	}
	i := slices.IndexFunc(m.Clips, func(c model.Clip) bool { return ph.clip == "" || strings.EqualFold(c.Name, ph.clip) })
	if i < 0 {
		return nil, suggest.Unknown("animation", ph.clip, clipNames(m))
	}
	return &m.Clips[i], nil
}
