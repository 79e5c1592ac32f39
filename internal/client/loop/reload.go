package loop

import (
	"errors"
	stdmaps "maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/internal/content"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/states"
)

// reloadEvent is the event that is logged when changed files have been hot-reloaded.
type reloadEvent struct {
	Files     []string `json:"files"`
	Restarted bool     `json:"restarted"` // whether the match was restarted, on a changed map or with new rules
	Errors    []string `json:"errors"`    // for the files that are broken, whose last good versions stay in use
}

func (reloadEvent) EventName() string { return "refresh" }

// reloader hot-reloads changed files into the running game.
type reloader struct {
	client  *client.Client
	game    *states.Game
	watcher *content.Watcher // nil if there is nothing to watch
	watched []string
	stale   bool // whether the map has been saved since it last loaded
	owed    bool // whether a plugin has asked for a restart, which has failed so far
}

// follow watches the files of a game, and the mods that were skipped as broken. It
// keeps the watcher if they are the same, and so loses no save.
func (r *reloader) follow(c *client.Client, game *states.Game) {
	paths := append(watchedPaths(c), slices.Sorted(stdmaps.Keys(game.Mods.Skipped))...)
	if slices.Equal(paths, r.watched) {
		*r = reloader{client: c, game: game, watcher: r.watcher, watched: paths}
		return
	}
	r.close()
	*r = reloader{client: c, game: game, watched: paths}
	if len(paths) > 0 {
		var err error
		r.watcher, err = content.Watch(paths...)
		if err != nil {
			c.Warn(err)
		}
	}
}

func watchedPaths(c *client.Client) []string {
	if c.MapName == "" { // A replay keeps the maps that it was recorded on.
		return nil
	}
	paths := slices.Clone(c.Host.Content.Folders())
	if !slices.Contains(maps.NamesIn(c.Host.Content), strings.ToLower(c.MapName)) {
		folder := filepath.Dir(c.MapName)
		paths = append(paths, c.MapName, pathIn(folder, "materials"), pathIn(folder, "textures"), pathIn(filepath.Join(folder, ".."), "textures"))
		for _, picture := range picturesOf(c.Map) {
			if filepath.IsAbs(picture) {
				paths = append(paths, picture)
			} else {
				paths = append(paths, pathIn(folder, picture), pathIn(filepath.Join(folder, ".."), picture))
			}
		}
	}
	return paths
}

// picturesOf returns the image files that a map's entities name, such as a heightmap.
func picturesOf(m *maps.Map) (names []string) {
	for _, e := range m.Entities {
		for _, value := range e.Keys {
			if name := strings.ReplaceAll(value, `\`, "/"); strings.EqualFold(path.Ext(name), ".png") {
				names = append(names, strings.TrimPrefix(name, "../"))
			}
		}
	}
	return names
}

// isGeneratedFrom reports whether a part of a map comes from a file: its base, one of a kind that the map uses, or a
// picture that it names.
func isGeneratedFrom(m *maps.Map, file string, kinds []plugins.ContentKind) bool {
	file = strings.ToLower(filepath.ToSlash(file))
	isUsedKind := func(kind plugins.ContentKind) bool { return kind.UsedBy != nil && kind.Matches(file) && kind.UsedBy(m) }
	isPicture := func(name string) bool { return strings.HasSuffix("/"+file, path.Join("/", strings.ToLower(name))) }
	isBase := m.Base != "" && file == host.MapKind.Folder+"/"+m.Base+".toml"
	return isBase || slices.ContainsFunc(kinds, isUsedKind) || slices.ContainsFunc(picturesOf(m), isPicture)
}

// pathIn returns the path of something in a folder, spelt as the disk has it.
func pathIn(folder, name string) string {
	return filepath.Join(folder, assets.Find(assets.Folder(folder), name))
}

func (r *reloader) close() {
	if r.watcher != nil {
		r.watcher.Close()
	}
}

// poll runs between frames. Changes wait while the player is on a server, whose rules and map must not change. If they
// need a restart, it returns the game that is to take over, and the event that the caller is to announce.
func (r *reloader) poll(now time.Time, successor func(neededMods []string) (*states.Game, error)) (next *states.Game, event reloadEvent) {
	if r.watcher == nil || r.game.IsOnline() || r.game.IsReplay() {
		return nil, event
	}
	saved := r.watcher.Poll(now)
	c := r.client
	if len(saved) == 0 {
		return nil, event
	}
	modded, err := c.Host.Content.Refresh()
	mended := slices.DeleteFunc(slices.Clone(saved), func(path string) bool { return r.game.Mods.Skipped[path] == nil })
	own := slices.DeleteFunc(saved, func(path string) bool {
		return slices.Contains(c.Host.Content.Folders(), path) || slices.Contains(mended, path)
	})
	if err == nil && len(modded)+len(own)+len(mended) == 0 {
		return nil, event
	}
	event = reloadEvent{Files: slices.Concat(own, modded), Errors: []string{}}
	for _, mod := range mended {
		event.Files = append(event.Files, filepath.Base(mod))
	}
	problems, asked := r.reloadPlugins(modded)
	problems = append(problems, err)
	// What made a restart fail may be in another file than the one that asked for it, so each good save tries again.
	r.owed = r.owed || asked
	if asked || len(mended) > 0 || r.owed && errors.Join(problems...) == nil {
		next, err = successor(slices.Concat(r.game.Mods.Loaded, mended))
		if next != nil {
			event.Restarted = true
			return next, event
		}
		problems = append(problems, err)
	}
	event.Restarted, err = r.reloadMap(own, modded)
	for _, problem := range append(problems, err) {
		if problem != nil && !slices.Contains(event.Errors, problem.Error()) {
			c.Warn(problem)
			event.Errors = append(event.Errors, problem.Error())
		}
	}
	r.announce(event)
	c.Report(event)
	return nil, event
}

// announce tells the player of a reload that went well.
func (r *reloader) announce(event reloadEvent) {
	if len(event.Errors) == 0 {
		r.client.Notify("Reloaded " + content.Summarise(event.Files))
	}
}

// reloadPlugins returns the plugins' errors, and whether any of them asks for a restart.
func (r *reloader) reloadPlugins(changed []string) (problems []error, restart bool) {
	for _, p := range r.client.Host.Plugins {
		if p.Reload == nil || len(changed) == 0 {
			continue
		}
		if err := p.Reload(changed); errors.Is(err, plugins.ErrRestart) {
			restart = true
		} else {
			problems = append(problems, err)
		}
	}
	return problems, restart
}

// reloadMap restarts the match if the map has changed. If only its materials have, it replaces them in place. The
// changed files are the map's own, as paths on disk, and those of mods, as paths within the content.
func (r *reloader) reloadMap(own, modded []string) (restarted bool, err error) {
	c := r.client
	name := host.MapKind.Folder + "/" + strings.ToLower(c.MapName)
	r.stale = r.stale || slices.Contains(own, c.MapName) || slices.Contains(modded, name+".toml") || slices.Contains(modded, name+".map")
	r.stale = r.stale || slices.ContainsFunc(slices.Concat(own, modded), func(file string) bool { return isGeneratedFrom(c.Map, file, c.Host.Kinds) })
	isMaterial := func(file string) bool {
		return strings.HasPrefix(file, host.MaterialKind.Folder+"/") || strings.Contains(file, host.TextureKind.Folder+"/")
	}
	if !r.stale && len(own) == 0 && !slices.ContainsFunc(modded, isMaterial) {
		return false, nil
	}
	warn := func(error) {} // An unchanged map's warnings have been shown already.
	if r.stale {
		warn = c.Warn
	}
	restarted, err = r.game.Reload(r.stale, warn)
	r.stale = r.stale && !restarted
	return restarted, err
}
