package textfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"
)

var encodings = map[string]string{
	"UTF-8":                         "é€\nb",
	"UTF-8 with a mark":             "\ufeffé€\r\nb",
	"old Mac line ends":             "é€\rb",
	"Windows-1252":                  "\xe9\x80\r\nb",
	"Windows-1252, marked as UTF-8": "\ufeff\xe9\x80\nb",
	"UTF-16, little-endian":         "\xff\xfe\xe9\x00\xac\x20\r\x00\n\x00b\x00",
	"UTF-16, big-endian":            "\xfe\xff\x00\xe9\x20\xac\x00\n\x00b",
}

func TestTextReadsTheSameHoweverItWasSaved(t *testing.T) {
	for name, data := range encodings {
		if got := Decode([]byte(data)); got != "é€\nb" {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func FuzzDecodeGivesUTF8WithoutCarriageReturns(f *testing.F) {
	for _, data := range encodings {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data string) {
		if got := Decode([]byte(data)); !utf8.ValidString(got) || strings.Contains(got, "\r") {
			t.Fatalf("got %q", got)
		}
	})
}

func TestAFileMayReachTheLimitButNotPassIt(t *testing.T) {
	path := filepath.Join(t.TempDir(), "big file")
	for size, refused := range map[int]bool{1 << 20: false, 1<<20 + 1: true} {
		if err := os.WriteFile(path, make([]byte, size), 0o600); err != nil {
			t.Fatal(err)
		}
		if data, err := Read(path, 1); (err != nil) != refused || !refused && len(data) != size {
			t.Errorf("%d bytes: read %d, %v", size, len(data), err)
		}
	}
}

func TestAnErrorNamesThePathOnceAndKeepsItsCause(t *testing.T) {
	folder := t.TempDir()
	for path, missing := range map[string]bool{folder: false, filepath.Join(folder, "gone"): true} {
		_, err := Read(path, 1)
		if err == nil || strings.LastIndex(err.Error(), path) != 0 || errors.Is(err, fs.ErrNotExist) != missing {
			t.Errorf("%s: got %v", path, err)
		}
	}
}
