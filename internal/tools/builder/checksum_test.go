package builder

import (
	"maps"
	"strings"
	"testing"
)

func TestAChecksumChangesWithWhatIsCompiledAndWithNothingElse(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	source := strings.Replace(pluginSource("mod", "jump"), "func", "import _ \"example.com/jump/tuning\"\nfunc", 1)
	base := files{
		"go.mod":           "module example.com/jump\ngo 1.26.0\n",
		"mod/plugin.go":    source,
		"tuning/tuning.go": "package tuning\nimport _ \"embed\"\n//go:embed table.txt\nvar Table string",
		"tuning/table.txt": "1\n",
	}
	want := r.origin(r.write("base", base)).Sum
	for name, c := range map[string]struct {
		change files
		same   bool
	}{
		"line endings, tests and the rest": {files{
			"mod/plugin.go": strings.ReplaceAll(source, "\n", "\r\n"), "tuning/table.txt": "1\r\n",
			"mod/plugin_test.go": "package mod", "README.md": "Jump!", "main.go": "package main", "unused/a.go": "package unused",
		}, true},
		"an imported package": {files{"tuning/more.go": "package tuning"}, false},
		"an embedded file":    {files{"tuning/table.txt": "2\n"}, false},
		"another platform's":  {files{"mod/a_windows.go": "package mod"}, false},
	} {
		changed := maps.Clone(base)
		maps.Copy(changed, c.change)
		if got := r.origin(r.write(name, changed)).Sum; (got == want) != c.same {
			t.Errorf("%s: the sum %s became %s", name, want, got)
		}
	}

	before := r.prepare(r.options(r.path("base")))
	r.write("engine", files{"plugins/more.go": "package plugins"})
	after := r.prepare(r.options(r.path("base")))
	if before.Engine.Sum == after.Engine.Sum || after.Packages[0].Sum != want {
		t.Errorf("a change of the engine turns %+v into %+v", before, after)
	}
}
