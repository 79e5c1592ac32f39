package builder

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/flinch-game/flinch/internal/tools/engine"
)

// module is a module whose source is on this machine.
type module struct {
	spec        spec
	dir         string
	version     string   // for people; a folder has none
	replacement string   // the right side of its replace directive
	roots       []string // the import paths at and below which plugins are wanted
	file        modFile
}

// modFile is a go.mod, as go mod edit -json prints it.
type modFile struct {
	Module  moduleVersion
	Go      string
	Require []moduleVersion
	Replace []struct{ Old, New moduleVersion }
}

type moduleVersion struct{ Path, Version string }

func (m *module) path() string { return m.file.Module.Path }

// errorf returns an error that begins with the module's name, as the user gave it.
func (m *module) errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %w", m.spec.text, fmt.Errorf(format, args...))
}

// fetchAll gets the engine and the modules. It sorts them, so that the order of the arguments does not matter.
func (j *job) fetchAll(ctx context.Context, specs []spec) (err error) {
	j.engine, err = j.fetchEngine(ctx)
	if err != nil {
		return err
	}
	for i, s := range specs {
		if slices.Contains(specs[:i], s) {
			continue
		}
		m, err := j.fetch(ctx, s, filepath.Join(j.dir, "clone"+strconv.Itoa(i)))
		if err != nil {
			return fmt.Errorf("%s: %w", s.text, err)
		}
		if err := j.add(m); err != nil {
			return err
		}
	}
	slices.SortFunc(j.modules, func(a, b *module) int { return cmp.Compare(a.path(), b.path()) })
	return nil
}

func (j *job) fetchEngine(ctx context.Context) (*module, error) {
	s := spec{text: j.Engine.Dir, kind: folderSpec, location: j.Engine.Dir}
	if j.Engine.Dir == "" {
		s = spec{text: engine.Module + "@" + j.Engine.Version, kind: moduleSpec, location: engine.Module, version: j.Engine.Version}
	}
	m, err := j.fetch(ctx, s, "")
	if err != nil {
		return nil, fmt.Errorf("getting Flinch's source: %w; give --flinch with a checkout or an unpacked archive", err)
	}
	if !exists(filepath.Join(m.dir, "internal/host/manifest")) {
		return nil, m.errorf("this version of Flinch is older than flinch build: give --flinch with a later one")
	}
	m.version = j.Engine.Version
	return m, nil
}

// add adds a module to the game. Two folders of one module become one entry.
func (j *job) add(m *module) error {
	if m.path() == engine.Module && (!sameFile(m.dir, j.engine.dir) || !strings.HasPrefix(m.roots[0], engine.Module+"/examples/")) {
		return m.errorf("it is Flinch itself, and not a plugin: --flinch chooses the engine")
	}
	for _, other := range j.modules {
		if other.path() != m.path() {
			continue
		}
		if !sameFile(other.dir, m.dir) {
			return fmt.Errorf("%s and %s are both the module %s: leave one out, or give it another path in its go.mod and its imports", other.spec.text, m.spec.text, m.path())
		}
		other.roots = append(other.roots, m.roots...)
		return nil
	}
	j.modules = append(j.modules, m)
	return nil
}

// fetch gets one module. A git repository is cloned into a folder.
func (j *job) fetch(ctx context.Context, s spec, clone string) (m *module, err error) {
	if s.kind != folderSpec {
		j.Progress("Fetching " + s.text)
	}
	m = &module{spec: s}
	subfolder := "."
	switch s.kind {
	case folderSpec:
		m.dir, subfolder = enclosingModule(s.location)
		m.replacement = strconv.Quote(m.dir)
	case gitSpec:
		m.dir = clone
		m.replacement = "./" + filepath.Base(clone)
		m.version, err = j.clone(ctx, s, clone)
	case moduleSpec:
		subfolder, err = j.download(ctx, m)
	}
	if err != nil {
		return nil, err
	}
	file := filepath.Join(m.dir, "go.mod")
	if m.dir == "" || !exists(file) {
		return nil, errors.New("it is not a plugin, as it has no go.mod: flinch new plugin begins one")
	}
	if err := j.query(ctx, &m.file, "mod", "edit", "-json", file); err != nil {
		return nil, err
	}
	if m.path() == "" {
		return nil, errors.New("its go.mod has no module line")
	}
	m.roots = []string{path.Join(m.path(), subfolder)}
	return m, nil
}

// enclosingModule returns the nearest folder at or above one that has a go.mod, or "", and the path down from there.
func enclosingModule(dir string) (root, subfolder string) {
	for ; !exists(filepath.Join(dir, "go.mod")); dir = filepath.Dir(dir) {
		if dir == filepath.Dir(dir) {
			return "", ""
		}
		subfolder = path.Join(filepath.Base(dir), subfolder)
	}
	return dir, subfolder
}

// download has Go fetch a module into its cache. The path may be that of a package, so it tries shorter ones too.
func (j *job) download(ctx context.Context, m *module) (subfolder string, err error) {
	var first error
	for prefix := m.spec.location; ; prefix = path.Dir(prefix) {
		var answer struct{ Version, Dir, Error string }
		out, err := j.runGo(ctx, nil, "mod", "download", "-json", prefix+"@"+cmp.Or(m.spec.version, "latest"))
		if json.Unmarshal(out, &answer) == nil && answer.Error != "" {
			err = toolError(strings.TrimPrefix(answer.Error, m.spec.text+": "))
		}
		subfolder = strings.TrimPrefix(m.spec.location, prefix)
		if err == nil && exists(filepath.Join(answer.Dir, subfolder)) {
			m.dir = answer.Dir
			m.version = answer.Version
			m.replacement = prefix + " " + answer.Version
			return subfolder, nil
		}
		first = cmp.Or(first, err)
		if strings.Count(prefix, "/") <= 1 || strings.HasSuffix(prefix, ".git") {
			return "", fmt.Errorf("it could not be fetched: %w", cmp.Or(first, errors.New("the module has no such package")))
		}
	}
}

// clone clones a repository, checks out the revision that is asked for, and returns a name for that.
func (j *job) clone(ctx context.Context, s spec, dir string) (version string, err error) {
	if _, err := exec.LookPath("git"); err != nil {
		return "", errors.New("fetching it needs git, which is not on the PATH: install git")
	}
	if _, err := j.execute(ctx, nil, "git", "clone", "--quiet", "--no-checkout", "--origin=origin", "--config=core.autocrlf=false", "--", s.location, dir); err != nil {
		return "", fmt.Errorf("it could not be cloned: %s", strings.ReplaceAll(err.Error(), s.location, redact(s.location)))
	}
	git := func(args ...string) (string, error) {
		out, err := j.execute(ctx, nil, "git", append([]string{"-C", dir}, args...)...)
		return strings.TrimSpace(string(out)), err
	}
	for _, revision := range revisionsFor(s.version, git) {
		commit, err := git("rev-parse", "--quiet", "--verify", revision+"^{commit}")
		if err != nil {
			continue
		}
		if _, err := git("checkout", "--quiet", "--detach", commit); err != nil {
			return "", err
		}
		return git("describe", "--tags", "--always")
	}
	if s.version == "" {
		return "", errors.New("the repository has no default branch with a commit: name a tag or a branch after an @")
	}
	return "", fmt.Errorf("the repository has no tag, branch or commit %q", s.version)
}

// revisionsFor returns what a version may mean in a new clone, the best first. A list that git fails to give is empty.
func revisionsFor(version string, git func(...string) (string, error)) []string {
	switch version {
	case "latest":
		tags, _ := git("tag", "--list", "--sort=-version:refname", "v[0-9]*")
		releases := slices.DeleteFunc(strings.Fields(tags), func(tag string) bool { return strings.Contains(tag, "-") })
		return append(releases, revisionsFor("", git)...)
	case "":
		// A bare repository's HEAD often names master, although only main was pushed.
		branches, _ := git("for-each-ref", "--format=%(refname)", "refs/remotes")
		if only := strings.Fields(branches); len(only) == 1 {
			return only
		}
		return []string{"HEAD"}
	}
	return []string{version, "origin/" + version}
}
