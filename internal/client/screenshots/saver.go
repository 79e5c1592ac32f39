// Package screenshots saves screenshots in the player's pictures folder, without holding up the game.
package screenshots

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"path/filepath"
	"time"

	"github.com/adrg/xdg"

	"github.com/flinch-game/flinch/assets/output"
)

const maxPending = 8 // pictures, each of which may be tens of megabytes

// Folder returns where the player's screenshots go.
func Folder() string { return filepath.Join(xdg.UserDirs.Pictures, "Flinch") }

// Saver writes screenshots to a folder in the background. Its methods are for one goroutine.
type Saver struct {
	folder  string
	pending int
	results chan Result
}

// Result is how saving a picture ended.
type Result struct {
	File string `json:"file"`
	Err  error  `json:"-"`
}

// EventName returns "screenshot".
func (Result) EventName() string { return "screenshot" }

// New returns a saver whose folder is made when it is first needed.
func New(folder string) *Saver {
	return &Saver{folder: folder, results: make(chan Result, maxPending)}
}

// Add starts to save a picture, under the name of the time at which it was taken.
func (s *Saver) Add(picture image.Image, taken time.Time) error {
	if s.pending == maxPending {
		return errors.New("the screenshot was not saved, as earlier ones are still being written")
	}
	s.pending++
	go func() {
		file, err := save(picture, filepath.Join(s.folder, taken.Format("2006-01-02_15-04-05")))
		if err != nil {
			err = fmt.Errorf("the screenshot was not saved: %w; make that writable, or set XDG_PICTURES_DIR", err)
		}
		s.results <- Result{file, err}
	}()
	return nil
}

// Collect reports the result of each save that has ended since the last call. If wait is set, it waits for them all.
func (s *Saver) Collect(wait bool, report func(Result)) {
	for ; s.pending > 0 && (wait || len(s.results) > 0); s.pending-- {
		report(<-s.results)
	}
}

// save writes a picture under the first name that is free, even if another game takes one meanwhile.
func save(picture image.Image, stem string) (string, error) {
	var data bytes.Buffer
	if err := png.Encode(&data, picture); err != nil {
		return "", err
	}
	name := stem + ".png"
	for n := 2; ; n++ {
		err := create(name, data.Bytes())
		if err == nil {
			return name, nil
		} else if !errors.Is(err, fs.ErrExist) {
			return "", err
		}
		name = fmt.Sprintf("%s_%d.png", stem, n)
	}
}

func create(name string, data []byte) error {
	var batch output.Batch
	defer batch.Discard()
	if err := batch.Create(name, output.Bytes(data)); err != nil {
		return err
	}
	return batch.Commit()
}
