package input

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"
)

func TestSavingAMappingKeepsEveryOtherLine(t *testing.T) {
	here := "platform:" + platformNames[runtime.GOOS] + ","
	kept := "# my pads, café\n\na broken line\n" + guid + ",Elsewhere,a:b7,platform:Android,\n" + guid + ",Anywhere,a:b8,\n" +
		guid[:31] + "1,Another,a:b0,paddle1:b9," + here
	old := strings.ToUpper(guid) + ",Replaced,a:b9," + here + "\n" + kept
	for name, text := range map[string]string{
		"no last newline": old, "UTF-16": inUTF16(strings.ReplaceAll(old+"\n", "\n", "\r\n"), binary.LittleEndian),
	} {
		path := filepath.Join(t.TempDir(), "gamecontrollerdb.txt")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if err := SaveMapping(path, goodMapping+here); err != nil {
			t.Fatal(err)
		}
		if got, _ := os.ReadFile(path); string(got) != kept+"\n"+goodMapping+here+"\n" {
			t.Errorf("%s: the file became:\n%s", name, got)
		}
	}
}

func TestGamesThatSaveMappingsAtOnceKeepEachOthers(t *testing.T) {
	const count = 6
	path := filepath.Join(t.TempDir(), "gamecontrollerdb.txt")
	var games sync.WaitGroup
	for i := range count {
		games.Go(func() {
			if err := SaveMapping(path, fmt.Sprintf("%032x,Pad,a:b0,", i)); err != nil {
				t.Error(err)
			}
		})
	}
	games.Wait()
	if text, _ := os.ReadFile(path); strings.Count(string(text), "\n") != count {
		t.Errorf("the file holds:\n%s", text)
	}
}

func TestAMappingsFilePastTheLimitIsLeftAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "gamecontrollerdb.txt")
	const size = maxMappingsMegabytes<<20 + 1
	if err := os.WriteFile(path, make([]byte, size), 0o600); err != nil {
		t.Fatal(err)
	}
	err := SaveMapping(path, goodMapping)
	if info, _ := os.Stat(path); err == nil || !strings.Contains(err.Error(), "limit") || info.Size() != size {
		t.Errorf("the error is %v, and the file has %d bytes", err, info.Size())
	}
}

func TestMappingsThatAreSavedAtOnceAllArrive(t *testing.T) {
	const writers = 6
	path := filepath.Join(t.TempDir(), "new", "gamecontrollerdb.txt")
	var group sync.WaitGroup
	for i := range writers {
		group.Go(func() {
			if err := SaveMapping(path, strconv.Itoa(i)+goodMapping[1:]); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if mappings, err := LoadMappings(path); len(mappings) != writers || err != nil {
		t.Errorf("loaded %q and %v", mappings, err)
	}
}
