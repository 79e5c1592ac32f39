package sandbox

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"go.starlark.net/starlark"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/plugins/described"
)

const (
	scriptsFolder  = "scripts"
	maxSourceBytes = 256 << 10

	// These pay for reading and compiling.
	fileSteps          = 10_000
	stepsPerSourceByte = 8
	bytesPerSourceByte = 32
)

// loader is the state of one Load.
type loader struct {
	*Machine
	files       fs.FS
	predeclared starlark.StringDict
	globals     map[string]starlark.StringDict
	spellings   map[string]string // each file's path as first given, by its lower case
	running     []string          // each file is loading the next
	closures    []starlark.Value  // functions and bound methods that are not yet frozen
	frozen      map[starlark.Value]bool
}

// Load runs some files of a mod (such as "scripts/main.star") in order, each once, and returns the frozen globals of
// every file that ran, by path. It subtracts what it uses from b. Its errors read as those of [Machine.Call].
func (m *Machine) Load(files fs.FS, paths []string, predeclared starlark.StringDict, b *Budget) (_ map[string]starlark.StringDict, err error) {
	if m.budget == nil {
		m.begin(b)
		defer m.end()
	}
	defer m.unwind(len(m.operands), nil, &err)
	l := &loader{
		Machine:     m,
		files:       files,
		predeclared: maps.Clone(m.builtins),
		globals:     map[string]starlark.StringDict{},
		spellings:   map[string]string{},
		frozen:      map[starlark.Value]bool{},
	}
	maps.Copy(l.predeclared, predeclared)
	for _, name := range paths {
		l.spellings[strings.ToLower(name)] = name
	}
	defer func(outer *loader) { m.loader = outer }(m.loader)
	m.loader = l
	for _, name := range paths {
		if _, err := l.run(name); err != nil {
			return nil, err
		}
	}
	m.loaded = m.tables
	return l.globals, nil
}

// load carries out a load statement.
func (m *Machine) load(thread *starlark.Thread, name string) (starlark.StringDict, error) {
	at := thread.CallFrame(0).Pos
	file, err := m.loader.find(path.Dir(at.Filename()), name)
	if err != nil {
		return nil, errorAt(at, fmt.Errorf("cannot load %q: %w", name, err))
	}
	return m.loader.run(file)
}

// find returns the path of the file that a load statement in a folder names.
func (l *loader) find(folder, name string) (string, error) {
	name = strings.ReplaceAll(name, `\`, "/")
	file := path.Join(folder, name)
	key := strings.ToLower(file)
	if path.IsAbs(name) || strings.Contains(name, ":") || !strings.HasPrefix(key, scriptsFolder+"/") {
		return "", errors.New("it is outside the mod's scripts folder")
	}
	if _, known := l.spellings[key]; !known {
		file = assets.Find(l.files, file)
		if info, err := fs.Stat(l.files, file); err != nil || info.IsDir() || path.Ext(key) != ".star" {
			return "", described.Unknown("script", name, l.scriptsFrom(folder))
		}
		l.spellings[key] = file
	}
	file = l.spellings[key]
	if i := slices.Index(l.running, file); i >= 0 {
		return "", fmt.Errorf("files load each other in a cycle: %s, %s", strings.Join(l.running[i:], ", "), file)
	}
	return file, l.checkDepth()
}

// scriptsFrom lists the mod's scripts as a load statement in a folder would name them.
func (l *loader) scriptsFrom(folder string) (names []string) {
	up := strings.Repeat("../", strings.Count(folder, "/"))
	root, _, _ := strings.Cut(folder, "/")
	_ = fs.WalkDir(l.files, root, func(file string, _ fs.DirEntry, _ error) error { // A folder that cannot be read offers no names.
		name, below := strings.CutPrefix(file, folder+"/")
		if !below {
			name = up + strings.TrimPrefix(file, root+"/")
		}
		if strings.EqualFold(path.Ext(file), ".star") {
			names = append(names, name)
		}
		return nil
	})
	return names
}

// run runs a file unless it has run, and returns its globals.
func (l *loader) run(file string) (starlark.StringDict, error) {
	if globals, done := l.globals[file]; done {
		return globals, nil
	}
	source, err := l.read(file)
	if err != nil {
		return nil, &scriptError{err.Error(), err}
	}
	program, err := l.compile(file, source)
	if err != nil {
		return nil, err
	}
	outerClosures := l.closures
	l.closures = nil
	l.running = append(l.running, file)
	globals, err := program.Init(&l.thread, l.predeclared)
	if err != nil {
		return nil, l.describe(err)
	}
	maps.DeleteFunc(globals, func(name string, _ starlark.Value) bool { return strings.HasPrefix(name, hookPrefix) })
	if err := l.freeze(file, globals); err != nil {
		return nil, err
	}
	l.running = l.running[:len(l.running)-1]
	l.closures = outerClosures
	l.globals[file] = globals
	return globals, nil
}

// read returns a file's text, from UTF-8, UTF-16 with a byte order mark, or Windows-1252.
func (l *loader) read(file string) (string, error) {
	data, err := assets.Read(l.files, file, 1)
	if err != nil {
		return "", err
	}
	text := strings.TrimPrefix(string(data), "\ufeff")
	var unmarked transform.Transformer = transform.Nop
	if !utf8.ValidString(text) {
		unmarked = charmap.Windows1252.NewDecoder()
	}
	text, _, err = transform.String(unicode.BOMOverride(unmarked), text)
	if err != nil {
		return "", fmt.Errorf("%s: %w", file, err)
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	size := int64(len(text))
	if size > maxSourceBytes {
		return "", fmt.Errorf("%s: larger than the limit of %d KB", file, maxSourceBytes>>10)
	}
	if err := l.Charge(fileSteps+size*stepsPerSourceByte, size*bytesPerSourceByte); err != nil {
		return "", fmt.Errorf("%s: %w", file, err)
	}
	return text, nil
}
