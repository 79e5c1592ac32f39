package audio

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/flinch-game/flinch/assets/synth"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/audio/internal/mixer"
)

// job synthesises one take of a sound. It does the work only once, and any goroutine may call it.
type job func() error

// planSynthesis returns the jobs that fill the sound's takes. There are none if the sound is a recording.
func (s *sound) planSynthesis() []job {
	if s.Generate == nil || s.modFile != "" {
		return nil
	}
	for i := range s.takes {
		s.jobs = append(s.jobs, sync.OnceValue(func() (err error) {
			s.takes[i], err = synthesise(s.Sound, i)
			return err
		}))
	}
	return s.jobs
}

// synthesise makes one take of a sound. A generator's panic becomes an error, as the host guards only its own goroutine.
func synthesise(s plugins.Sound, take int) (clip mixer.Clip, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("its generator panicked: %v", cause)
		}
		if err != nil {
			err = fmt.Errorf("sound %q: %w", s.Name, err)
		}
	}()
	left, right := s.Generate.Take(s.Name, take)
	if len(left) == 0 || right != nil && len(right) != len(left) {
		return clip, errors.New("its generator must return one channel, or two of the same length")
	}
	if !inRange(left) || !inRange(right) {
		return clip, errOutOfRange
	}
	return mixer.Clip{Left: left, Right: right, Rate: synth.Rate}, nil
}

// synthesis runs jobs in the background.
type synthesis struct {
	stopping atomic.Bool
	workers  sync.WaitGroup
}

// start runs the jobs in order, on a new goroutine.
func (s *synthesis) start(jobs []job) {
	s.workers.Go(func() {
		for _, run := range jobs {
			if s.stopping.Load() {
				return
			}
			_ = run() // A job keeps its error, which is reported when the sound is played.
		}
	})
}

// stop waits for the jobs that are running, and drops the rest.
func (s *synthesis) stop() {
	s.stopping.Store(true)
	s.workers.Wait()
}
