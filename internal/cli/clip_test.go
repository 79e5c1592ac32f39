package cli_test

import (
	"os"
	"strings"
	"testing"
)

func TestClipSaysWhatIsWrongBeforeItDrawsAnything(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("PATH", "")
	if _, stderr, status := flinch(t, "sim", "gallery", "--bot", "idle", "--ticks", "120", "--record", "calm.gif"); status != 0 {
		t.Fatal(stderr)
	}
	if err := os.WriteFile("notes.gif", []byte("my notes"), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		flags  string
		status int
		want   string
	}{
		{"", 2, "needs --out"},
		{"--out a.png", 2, "FILE.gif or"},
		{"--out a.gif --at soon", 2, "seconds from the replay's start"},
		{"--out a.gif --size 4000x4000", 2, "--size"},
		{"--out a.gif", 1, "no dodge in this replay; choose a moment with --at SECONDS, from 0 to 2"},
		{"--out a.gif --at 9", 1, "from 0 to 2"},
		{"--out a.mp4 --at 1", 1, "needs ffmpeg"},
		{"--out calm.gif --at 1", 1, "a file that this command reads"},
		{"--out notes.gif --at 1", 1, "is not a GIF"},
	} {
		_, stderr, status := flinch(t, strings.Fields("clip calm.gif "+c.flags)...)
		if status != c.status || !strings.Contains(stderr, c.want) || strings.Count(stderr, "\n") != 1 {
			t.Errorf("%q exits with %d: %s", c.flags, status, stderr)
		}
	}
	if left, _ := os.ReadDir("."); len(left) != 2 {
		t.Errorf("the folder holds %v", left)
	}
}
