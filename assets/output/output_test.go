package output_test

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/flinch-game/flinch/assets/output"
)

var note = output.Magic("a note", "note")

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// enter makes a new folder with some files the working one.
func enter(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		must(t, os.WriteFile(name, []byte(text), 0o600))
	}
}

// contents returns all that is under the working folder. A folder's text is "/".
func contents(t *testing.T) map[string]string {
	t.Helper()
	files := map[string]string{}
	must(t, filepath.WalkDir(".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		data := []byte("/")
		if !entry.IsDir() {
			data, err = os.ReadFile(name)
		}
		files[filepath.ToSlash(name)] = string(data)
		return err
	}))
	return files
}

func expect(t *testing.T, want map[string]string) {
	t.Helper()
	if diff := cmp.Diff(want, contents(t)); diff != "" {
		t.Error(diff)
	}
}

func text(s string) func(*os.File) error { return output.Bytes([]byte(s)) }

func fillDisk(file *os.File) error {
	fmt.Fprint(file, "no")
	return &fs.PathError{Op: "write", Path: file.Name(), Err: syscall.ENOSPC}
}

func TestOnlyAnEmptyFileOrOneOfTheSameKindIsReplaced(t *testing.T) {
	long := strings.Repeat("n", 250)
	enter(t, map[string]string{"same": "note 1", "empty": "", "other": "a map", long: "note 1"})
	for _, name := range []string{"same", "empty", "new", long} {
		must(t, output.Write(name, note, text("note 2")))
	}
	if err := output.Write("other", note, text("note 2")); !strings.Contains(fmt.Sprint(err), "other is there already, and is not a note") {
		t.Errorf("got %v", err)
	}
	expect(t, map[string]string{"same": "note 2", "empty": "note 2", "new": "note 2", long: "note 2", "other": "a map"})
}

func TestAnInputIsRefusedUnderAnyName(t *testing.T) {
	enter(t, map[string]string{"in": "note 1"})
	must(t, os.Link("in", "alias"))
	for _, name := range []string{"./in", "alias"} {
		if err := output.Write(name, note, text("note 2"), "missing", "in"); !strings.Contains(fmt.Sprint(err), "this command reads") {
			t.Errorf("%s gave %v", name, err)
		}
	}
	var batch output.Batch
	must(t, batch.Replace("in", note, text("note 2")))
	batch.Inputs = []string{"in"}
	if batch.Commit() == nil {
		t.Error("an input that was read late was replaced")
	}
	batch.Discard()
	expect(t, map[string]string{"in": "note 1", "alias": "note 1"})
}

func TestABatchThatFailsLeavesNoTrace(t *testing.T) {
	enter(t, map[string]string{"old": "note 1"})
	var batch output.Batch
	must(t, batch.Replace("old", note, text("note 2")))
	must(t, batch.Create("a/b/first", text("note 2")))
	err := batch.Create("a/second", fillDisk)
	if !errors.Is(err, syscall.ENOSPC) || !strings.HasPrefix(err.Error(), "write a/second: ") {
		t.Errorf("got %v", err)
	}
	batch.Discard()
	expect(t, map[string]string{"old": "note 1"})
}

func TestANewFileNeverReplacesOneThatCameMeanwhile(t *testing.T) {
	enter(t, nil)
	var batch output.Batch
	must(t, batch.Create("first", text("ours")))
	must(t, batch.Create("second", text("ours")))
	must(t, os.WriteFile("second", []byte("theirs"), 0o600))
	if err := batch.Commit(); !errors.Is(err, fs.ErrExist) {
		t.Errorf("got %v", err)
	}
	batch.Discard()
	expect(t, map[string]string{"second": "theirs"})
}

func TestALogIsAddedToOnALineOfItsOwn(t *testing.T) {
	enter(t, map[string]string{"log": "note 1\nno", "other": "a map"})
	log, err := output.AppendLines("log", note)
	must(t, err)
	fmt.Fprintln(log, "note 2")
	fmt.Fprintln(log, "note 3")
	if _, err := output.AppendLines("other", note); err == nil {
		t.Error("a file of another kind was opened")
	}
	expect(t, map[string]string{"log": "note 1\nno\nnote 2\nnote 3\n", "other": "a map"})
	must(t, log.Close())
}

func TestEveryEarlierRecordingIsKeptEvenIfManyBeginAtOnce(t *testing.T) {
	const count = 6
	enter(t, nil)
	var writers sync.WaitGroup
	for i := range count {
		writers.Go(func() {
			file, _, err := output.Rotate("game.replay", note, fmt.Append(nil, "note ", i))
			if err == nil {
				_, err = io.WriteString(file, " and more")
				err = errors.Join(err, file.Close())
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	texts := map[string]bool{}
	for name, text := range contents(t) {
		texts[text] = true
		if !strings.HasPrefix(name, "game") || filepath.Ext(name) != ".replay" || !strings.HasSuffix(text, " and more") {
			t.Errorf("%s holds %q", name, text)
		}
	}
	if len(texts) != count {
		t.Errorf("only %v are left", texts)
	}
}

func TestAPathThroughAMissingFolderReplacesNoFileOfAnotherKind(t *testing.T) {
	enter(t, map[string]string{"letter": "dear"})
	err := output.Write("missing/../letter", note, func(file *os.File) error {
		_, err := file.WriteString("note")
		return err
	})
	if got := contents(t); err == nil || got["letter"] != "dear" {
		t.Errorf("got %v, and the folder has %v", err, got)
	}
}
