package builder

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/internal/tools/engine"
)

func TestAGitURLTakesATagABranchOrACommit(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	commitAs := func(name string) string {
		r.module("work", "example.com/jump", name)
		return r.commit("work")
	}
	commitAs("tagged")
	r.git("work", "tag", "v1.9.0")
	commitAs("newest")
	r.git("work", "tag", "v1.10.0")
	commit := commitAs("pinned")
	commitAs("head")
	r.git("", "init", "--quiet", "--bare", "--initial-branch=master", "pushed.git")
	r.git("work", "push", "--quiet", "../pushed.git", "main")
	r.git("work", "checkout", "--quiet", "-b", "try/this")
	commitAs("branch")
	r.git("work", "checkout", "--quiet", "main")
	r.git("", "clone", "--quiet", "--bare", "work", "at@home.git")
	r.module("work", "example.com/jump", "uncommitted")

	address := "file://" + filepath.ToSlash(r.path("at@home.git"))
	for with, want := range map[string]string{
		address: "head", address + "@v1.9.0": "tagged", address + "@latest": "newest", address + "@try/this": "branch", address + "@" + commit[:9]: "pinned",
		r.path("pushed.git"): "head", r.path("work") + "@v1.9.0": "tagged", r.path("work"): "uncommitted",
	} {
		j := &job{Options: r.options(), toolchain: must(findToolchain(t.Context(), t.TempDir()))}
		m := must(j.fetch(t.Context(), must(parseSpec(with)), filepath.Join(j.dir, "clone0")))
		if text := must(os.ReadFile(filepath.Join(m.dir, "mod/plugin.go"))); !strings.Contains(string(text), want) {
			t.Errorf("%s gives %s", with, text)
		}
	}
	_, err := r.build(address + "@v2")
	expectError(t, err, address, `no tag, branch or commit "v2"`)
}

// publish makes the rig's repositories those of example.org/al, with a module cache of the test's own.
func (r rig) publish() {
	r.t.Setenv("GIT_ALLOW_PROTOCOL", "file:https") // Go insists on https, which git then turns into a file.
	r.t.Setenv("GIT_CONFIG_COUNT", "1")
	r.t.Setenv("GIT_CONFIG_KEY_0", "url."+(&url.URL{Scheme: "file", Path: filepath.ToSlash(r.dir)}).String()+"/.insteadOf")
	r.t.Setenv("GIT_CONFIG_VALUE_0", "https://example.org/al/")
	r.t.Setenv("GOMODCACHE", r.t.TempDir())
	r.t.Setenv("GOFLAGS", os.Getenv("GOFLAGS")+" -modcacherw")
}

func TestAModulePathIsFetchedByGoAndIsTheSameCodeAsItsFolder(t *testing.T) {
	r := newRig(t)
	r.publish()
	r.module("jump", "example.org/al/jump.git", "first") // With .git in the path, Go asks no web server where it is.
	r.commit("jump")
	r.git("jump", "tag", "v1.0.0")
	folder := r.module("jump", "example.org/al/jump.git", "second")
	r.commit("jump")
	r.git("jump", "tag", "v1.1.0")

	first := r.origin("example.org/al/jump.git/mod@v1.0.0")
	latest := r.origin("example.org/al/jump.git")
	if first.Version != "v1.0.0" || latest.Version != "v1.1.0" || first.Sum == latest.Sum || latest.Sum != r.origin(folder).Sum {
		t.Errorf("got %+v and %+v", first, latest)
	}

	// Its author has left the scaffold's path in go.mod.
	r.module("careless", "example.com/careless", "careless")
	r.commit("careless")
	if result := must(r.build("example.org/al/careless.git@main")); result.Modules[0].Path != "example.com/careless" {
		t.Errorf("got %+v", result)
	}
}

func TestAnEngineThatCannotBeHadIsToldWithTheWayOut(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	o := r.options(r.module("good", "example.com/good", "good"))
	o.Engine = engine.Source{Version: "v1.2.0"}
	_, err := Build(t.Context(), o)
	expectError(t, err, "Flinch's source", "--flinch")
	o.Engine = engine.Source{Dir: r.write("old", files{"go.mod": "module " + engine.Module})}
	_, err = Build(t.Context(), o)
	expectError(t, err, "older than flinch build")
}
