package protocol_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/flinch-game/flinch/internal/host/manifest"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// builtWith describes a game from flinch build, whose plugin jump affects the rules and whose plugin clock does not.
func builtWith(engine, jump manifest.Origin, clockSum string) protocol.Build {
	defer func() { must(manifest.Load("{}")) }()
	text := must(json.Marshal(manifest.Manifest{Engine: engine, Packages: []manifest.Origin{jump, {Sum: clockSum}}}))
	list := must(manifest.Load(string(text), []plugins.Plugin{{Name: "jump", Simulate: func(r *sim.Rules) error {
		r.AddSystem(func(*sim.World) {})
		return nil
	}}}, []plugins.Plugin{{Name: "clock"}}))
	return must(protocol.Decode(protocol.Message{Hello: &protocol.Hello{Build: buildOf(list, nil)}}.Encode())).Hello.Build
}

func TestBuiltGamesMustHaveTheSameCodeWhereItAffectsTheRules(t *testing.T) {
	engine := manifest.Origin{Version: "v1.0.0", Sum: "e"}
	jump := func(version, sum string) manifest.Origin {
		return manifest.Origin{Module: "example.com/jump", Version: version, Sum: sum}
	}
	server := builtWith(engine, jump("v1.1.0", "a"), "c")
	const admitted, differs = "<nil>", `your plugin "jump" differs from the server's `
	for name, c := range map[string]struct {
		client protocol.Build
		want   string
	}{
		"the same code from a folder": {builtWith(manifest.Origin{Sum: "e"}, jump("", "a"), "c"), admitted},
		"another clock":               {builtWith(engine, jump("v1.1.0", "a"), "d"), admitted},
		"go run":                      {builtWith(manifest.Origin{}, manifest.Origin{}, ""), admitted},
		"another version":             {builtWith(engine, jump("v1.2.0\n", "b"), "c"), differs + "(you have example.com/jump v1.2.0, and it has example.com/jump v1.1.0)"},
		"a moved tag":                 {builtWith(engine, jump("v1.1.0", "b"), "c"), differs + "(two different copies of example.com/jump v1.1.0)"},
		"no plugin":                   {buildOf(nil, nil), `the server has the plugin "jump", which you lack (example.com/jump v1.1.0)`},
		"another release":             {builtWith(manifest.Origin{Version: "v2.0.0"}, jump("", "a"), "c"), "the server is of version v1.0.0, and you have v2.0.0"},
		"another checkout": {
			builtWith(manifest.Origin{Sum: "f"}, jump("", "a"), "c"),
			"your game was built from other source of Flinch than the server; build both from the same archive or commit",
		},
	} {
		if got := fmt.Sprint(server.Admit(c.client)); got != c.want {
			t.Errorf("%s: got %s", name, got)
		}
		if back := c.client.Admit(server); (back == nil) != (c.want == admitted) {
			t.Errorf("%s: the other way round gives %v", name, back)
		}
	}
}
