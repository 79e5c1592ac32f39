package replay

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/flinch-game/flinch/internal/host"
)

func TestAReplayNamesAMissingModAndKnowsAnotherCopyOfIt(t *testing.T) {
	s := newRig(t)
	use := func(mods ...string) {
		for i, mod := range mods {
			s.write(mod+"/maps/rink.toml", yard)
			mods[i] = filepath.Join(s.folder, mod)
		}
		var err error
		s.Host, err = host.Load(nil, nil, mods...)
		must(t, err)
	}
	s.write("work/pack.toml", "name = 'fangs'")
	use("Vampire Mod", "work")
	r, name := s.create()
	s.recordPlayer(r, "rink", 3)
	r.Close()

	use("vampire-mod (1)", "fangs")
	s.play(name)
	use("vampire-mod")
	s.play(name)
	if got := fmt.Sprint(s.warnings); got != "[this was recorded with --mod fangs, and may look wrong without it]" {
		t.Errorf("the warnings are %s", got)
	}
}
