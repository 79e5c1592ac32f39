package transport

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func write(t *testing.T, file, text string) {
	t.Helper()
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestAServerKeepsItsKeyToItselfAndNeverReplacesADamagedOne(t *testing.T) {
	file := filepath.Join(t.TempDir(), "new folder", "key.pem")
	first, err := Identity(file)
	if err != nil {
		t.Fatal(err)
	}
	entries, _ := os.ReadDir(filepath.Dir(file))
	if info, _ := os.Stat(file); len(entries) != 1 || info.Mode().Perm() != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("the folder has %v, and the key is %v", entries, info.Mode())
	}
	text, _ := os.ReadFile(file)
	write(t, file, "\ufeff"+strings.ReplaceAll(string(text), "\n", "\r\n"))
	if again, err := Identity(file); err != nil || fingerprint(again.Leaf) != fingerprint(first.Leaf) {
		t.Errorf("the key has changed: %v", err)
	}
	for _, damaged := range []string{"", string(text[:40])} {
		write(t, file, damaged)
		_, err = Identity(file)
		if after, _ := os.ReadFile(file); err == nil || !strings.HasPrefix(err.Error(), file+": the server's key is damaged") || string(after) != damaged {
			t.Errorf("got %v, and the file holds %q", err, after)
		}
	}
}

func TestAChangedKeyIsRefusedUntilItIsAccepted(t *testing.T) {
	known := KnownServers{File: filepath.Join(t.TempDir(), "a", "known")}
	first := listen(t)
	second := listen(t)
	try := func(l *Listener, as string) error {
		_, err := Dial(t.Context(), l.Addr().String(), known.Trust(as))
		return err
	}
	if err := errors.Join(try(first, "Arena:1"), try(first, "arena:1"), try(second, "arena:2")); err != nil {
		t.Fatal(err)
	}
	want := KeyChanged{Address: "arena:1", Known: first.Fingerprint(), Offered: second.Fingerprint(), File: known.File}
	if changed, ok := errors.AsType[*KeyChanged](try(second, "arena:1")); !ok || *changed != want {
		t.Fatalf("got %v, want %v", changed, &want)
	}
	if err := errors.Join(known.Accept(want.Address, want.Offered), try(second, "arena:1")); err != nil || try(first, "arena:2") == nil {
		t.Errorf("after accepting: %v; or the other server was forgotten", err)
	}
}

func TestTheKnownServersFileMayBeEditedAndItsFaultsAreNamed(t *testing.T) {
	known := KnownServers{File: filepath.Join(t.TempDir(), "known")}
	for text, want := range map[string]string{
		"\ufeffFlinch known servers 1\r\n\r\n# mine\r\n  ARENA:1\tSHA256:old\r\n": "has changed from SHA256:old to SHA256:new",
		knownHeading + "\narena:1\n": known.File + ":2: a line should be",
		"flinch known servers 2\n":   known.File + ":1: the file should begin",
	} {
		write(t, known.File, text)
		if err := known.Trust("arena:1")("SHA256:new"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("for %q got %v, want %q", text, err, want)
		}
	}
	unwritable := KnownServers{File: filepath.Join(known.File, "under a file")}
	if err := unwritable.Trust("arena:1")("SHA256:new"); err != nil {
		t.Errorf("a file that cannot be written stopped play: %v", err)
	}
}

func FuzzKnownServers(f *testing.F) {
	f.Add(knownHeading + "\n# note\narena:1 SHA256:abc\n[::1]:2 SHA256:d\n")
	f.Fuzz(func(t *testing.T, text string) {
		if keys, err := parseKnown(text); err == nil {
			if again, err := parseKnown(formatKnown(keys)); err != nil || !maps.Equal(keys, again) {
				t.Fatalf("%v was read back as %v: %v", keys, again, err)
			}
		}
	})
}
