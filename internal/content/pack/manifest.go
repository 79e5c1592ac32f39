package pack

import (
	"fmt"
	"io"

	"github.com/flinch-game/flinch/assets/tomldoc"
)

// ManifestName is the name of the manifest, at the top of a mod.
const ManifestName = "pack.toml"

const (
	formatVersion    = 1
	maxManifestBytes = 64 << 10
)

// Manifest is a pack's metadata, from its pack.toml.
type Manifest struct {
	Version int    `json:"version"` // of the format
	Name    string `json:"name"`    // of the mod; optional
	Title   string `json:"title"`
	About   string `json:"about"`
	Author  string `json:"author"`
	Licence string `json:"licence"`
}

// ReadManifest reads a manifest. Its errors begin with where.
func ReadManifest(where string, open func() (io.ReadCloser, error)) (Manifest, error) {
	var data []byte
	file, err := open()
	if err == nil {
		defer file.Close()
		data, err = io.ReadAll(io.LimitReader(file, maxManifestBytes+1))
	}
	if err != nil {
		return Manifest{}, fmt.Errorf("%s: %w", where, cause(err))
	} else if len(data) > maxManifestBytes {
		return Manifest{}, fmt.Errorf("%s: larger than the limit of %d KB", where, maxManifestBytes>>10)
	}
	t, err := tomldoc.Parse(where, data)
	if err != nil {
		return Manifest{}, err
	}
	t.Version(formatVersion)
	m := Manifest{
		Version: formatVersion, Name: t.String("name", ""), Title: t.String("title", ""), About: t.String("about", ""),
		Author: t.String("author", ""), Licence: t.String("licence", t.String("license", "")),
	}
	if err := checkModName(m.Name); err != nil {
		t.Fail("name", err)
	}
	t.RejectUnread()
	return m, t.Err()
}
