//go:build linux && cgo

package e2e

import (
	"encoding/json"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// installGo gives a machine this one's Go, with its caches and with no network.
func (m *machine) installGo() {
	out, err := exec.Command("go", "env", "-json", "GOCACHE", "GOMODCACHE", "GOFLAGS").Output()
	must(m.t, err)
	var env map[string]string
	must(m.t, json.Unmarshal(out, &env))
	for name, value := range env {
		m.env = append(m.env, name+"="+value)
	}
	m.env = append(m.env, "GOPROXY=off", "GOSUMDB=off", "GOPRIVATE=", "GONOPROXY=", "GOTOOLCHAIN=local", "FLINCH_SOURCE=",
		"GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_GLOBAL=/dev/null")
}

func TestAGameFromAFolderAndAGitURLJoinsAServerBuiltTheSameWay(t *testing.T) {
	m := newMachine(t)
	m.program = staticFlinch
	m.installGo()
	m.mustShell(`export FLINCH_SOURCE=` + checkout(t) + `
		flinch new plugin "Été/vampire" && flinch new plugin jump --module example.org/al/jump && cd jump &&
		git init -q && git add . && git -c user.name=Al -c user.email=al@example.org commit -qm Jump && git tag v1.0.0`)
	if r := m.shell(`git -C jump grep -F ` + checkout(t)); r.status != 1 {
		t.Errorf("the checkout's path is committed: %+v", r)
	}

	var report struct {
		Out     string
		Plugins []string
	}
	r := m.mustShell(`flinch build --with Été/vampire --with "file://$PWD/jump@v1.0.0" --out game --json --flinch ` + checkout(t))
	must(t, json.Unmarshal([]byte(r.stdout), &report))
	if report.Out != "game" || !slices.Equal(report.Plugins, []string{"vampire", "jump"}) || r.stderr != "" {
		t.Fatalf("%+v", r)
	}
	// The game finds the engine's source by itself.
	m.mustShell(`CGO_ENABLED=0 ./game build --with "file://$PWD/jump" --with Été/vampire --out server`)

	address, _ := m.serveWith(m.path("work/server"), duel, "--mode", "deathmatch", "--without", "audio")
	m.run(nocvFlinch, "join", address, "--map", duel).expectFailure(t, 1, `the plugin "jump", which you lack \(example.org/al/jump v1.0.0\)`)
	m.program = m.path("work/game")
	m.play("join", address, "--map", duel, "--camera", "off").await(state("play"))
}

func TestAnArchivesSourceHasAllOfTheProgramAndIsFoundBesideIt(t *testing.T) {
	m := newStaticMachine(t)
	m.installGo()
	m.mustShell(checkout(t) + `/scripts/source "the archive" v1.2.0 && cp "$program" "the archive/flinch" && "the archive/flinch" new plugin jump`)
	if work := m.read("work/jump/go.work"); !strings.Contains(work, "../the archive/source") {
		t.Errorf("go.work is:\n%s", work)
	}
	const list = ` && go list -deps -f '{{.ImportPath}} {{.GoFiles}} {{.CgoFiles}} {{.CFiles}} {{.HFiles}} {{.EmbedFiles}}' github.com/flinch-game/flinch/cmd/flinch`
	if m.mustShell("cd jump"+list).stdout != m.mustShell("cd "+checkout(t)+list).stdout {
		t.Error("the archive's source has other files than the checkout")
	}
}
