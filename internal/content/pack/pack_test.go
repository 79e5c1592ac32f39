package pack

import (
	"archive/zip"
	"bufio"
	"bytes"
	"compress/flate"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var layout = Layout{Folders: []string{"maps", "materials", "models", "sounds"}}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// zipOf stores each name with the text that follows it.
func zipOf(namesAndTexts ...string) []byte {
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	for pair := range slices.Chunk(namesAndTexts, 2) {
		to, _ := w.CreateHeader(&zip.FileHeader{Name: pair[0]})
		fmt.Fprint(to, pair[1])
	}
	w.Close()
	return data.Bytes()
}

// zipClaiming has files that say of themselves what they are told to.
func zipClaiming(headers ...zip.FileHeader) []byte {
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	for _, h := range headers {
		_, _ = w.CreateRaw(&h)
	}
	w.Close()
	return data.Bytes()
}

func save(t testing.TB, name string, data []byte) string {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(name), 0o700))
	must(t, os.WriteFile(name, data, 0o600))
	return name
}

func open(t *testing.T, name string) *Pack {
	t.Helper()
	p, err := Open(name, layout)
	must(t, err)
	t.Cleanup(func() { p.Close() })
	must(t, p.Check())
	return p
}

func readBytes(data []byte) (*Pack, error) {
	return read("p.pack", bytes.NewReader(data), int64(len(data)), layout)
}

func TestAZipFromAnyArchiverIsAPack(t *testing.T) {
	for _, data := range [][]byte{
		zipOf("maps/café.toml", ""),
		zipOf(`maps\café.toml`, ""),
		zipOf("./", "", "./maps/caf\x82.toml", ""),
		zipOf("My Mod/", "", "My Mod/maps/café.toml", "", "My Mod/PACK.toml", "\ufeffTitle = 'x'\r\n", "__MACOSX/My Mod/._maps", "", "My Mod/.DS_Store", ""),
	} {
		p, err := readBytes(data)
		must(t, err)
		if names := namesOf(p.Files); !slices.Equal(names, []string{"maps/café.toml"}) {
			t.Errorf("got %q", names)
		}
	}
}

func badPacks() map[string][]byte {
	link := zip.FileHeader{Name: "maps/a"}
	link.SetMode(fs.ModeSymlink)
	var many []zip.FileHeader
	for i := range 40 {
		many = append(many, zip.FileHeader{Name: fmt.Sprint(i), UncompressedSize64: maxFileBytes})
	}
	return map[string][]byte{
		`"../a": its name must`:         zipOf("../a", ""),
		`"maps\\..\\..\\a": its name`:   zipOf(`maps\..\..\a`, ""),
		`"/a": its name must`:           zipOf("/a", ""),
		`"C:/a": its name must`:         zipOf("C:/a", ""),
		"a and A are one name":          zipOf("a", "", "A", ""),
		"pack.toml:2: version 2 needs":  zipOf("pack.toml", "\nversion = 2"),
		`(did you mean "title"?)`:       zipOf("pack.toml", "titel = 'x'"),
		"not a pack, or only part":      zipOf("a", "text")[:50],
		"no links":                      zipClaiming(link),
		"encrypted":                     zipClaiming(zip.FileHeader{Name: "a", Flags: 1}),
		"method 14":                     zipClaiming(zip.FileHeader{Name: "a", Method: 14}),
		"larger than the limit of 256":  zipClaiming(zip.FileHeader{Name: "a", UncompressedSize64: 1 << 40}),
		"more than the limit of 8 GB":   zipClaiming(many...),
		"its files overlap, or are cut": zipClaiming(zip.FileHeader{Name: "a", CompressedSize64: 1 << 20}),
	}
}

func TestABadPackIsRefusedWithTheCause(t *testing.T) {
	for want, data := range badPacks() {
		if _, err := readBytes(data); err == nil || !strings.HasPrefix(err.Error(), "p.pack") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAFileInflatesNoFurtherThanItSays(t *testing.T) {
	var zeros, data bytes.Buffer
	deflater, _ := flate.NewWriter(&zeros, flate.BestSpeed)
	_, _ = deflater.Write(make([]byte, 1<<20))
	deflater.Close()
	w := zip.NewWriter(&data)
	to, _ := w.CreateRaw(&zip.FileHeader{Name: "a", Method: zip.Deflate, CompressedSize64: uint64(zeros.Len()), UncompressedSize64: 10})
	_, _ = to.Write(zeros.Bytes())
	w.Close()
	p, err := readBytes(data.Bytes())
	must(t, err)
	r, err := p.Files[0].Open()
	must(t, err)
	if n, err := io.Copy(io.Discard, r); n > 10 || err == nil || p.Check() == nil {
		t.Errorf("read %d bytes, and %v", n, err)
	}
}

func TestAddingAndRemovingLeaveTheOtherFilesAsTheyWereStored(t *testing.T) {
	// A deflate stream that our own compressor would never write.
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	w.RegisterCompressor(zip.Deflate, func(out io.Writer) (io.WriteCloser, error) { return flate.NewWriter(out, flate.NoCompression) })
	for _, name := range []string{"mine/maps/a.toml", "mine/maps/b.toml", "mine/sounds/x.wav", "mine/sounds/y.wav"} {
		to, _ := w.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Comment: "by me"})
		_, _ = to.Write(make([]byte, 1000))
	}
	w.Close()
	dir := t.TempDir()
	name := save(t, filepath.Join(dir, "p.zip"), data.Bytes())
	files, _, err := Pick(save(t, filepath.Join(dir, "work/Maps/B.toml"), make([]byte, 2000)), "", layout)
	must(t, err)
	must(t, Add(t.Context(), name, files, layout, Options{}))
	removed, err := Remove(t.Context(), name, []string{`SOUNDS\`}, layout)
	must(t, err)

	p := open(t, name)
	if !slices.Equal(namesOf(p.Files), []string{"maps/a.toml", "Maps/B.toml"}) || len(removed) != 2 || p.Title != "p" {
		t.Fatalf("got %q, less %q", namesOf(p.Files), removed)
	}
	if old, added := p.Files[0], p.Files[1]; old.CompressedSize64 < 1000 || old.Comment != "by me" || added.CompressedSize64 > 100 {
		t.Errorf("got %+v and %+v", old.FileHeader, added.FileHeader)
	}
}

func TestAnEditThatFailsChangesNothing(t *testing.T) {
	dir, before := t.TempDir(), zipOf("maps/a.toml", "", "maps/b.toml", "")
	name, notes := save(t, filepath.Join(dir, "p.pack"), before), save(t, filepath.Join(dir, "notes.txt"), []byte("mine"))
	manifest, _, _ := Pick(save(t, filepath.Join(dir, "pack.toml"), []byte("version = 9")), "", layout)
	stopped, stop := context.WithCancel(t.Context())
	stop()
	_, missing := Remove(t.Context(), name, []string{"maps/a.toml", "maps/c.toml"}, layout)
	_, interrupted := Remove(stopped, name, []string{"maps/a.toml"}, layout)
	for want, err := range map[string]error{
		`unknown file "maps/c.toml"`: missing, "interrupted": interrupted,
		"version 9": Add(t.Context(), name, manifest, layout, Options{}), "is not a pack": Create(t.Context(), notes, "", nil, layout, Options{}),
	} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	after, _ := os.ReadFile(name)
	if entries, _ := os.ReadDir(dir); !bytes.Equal(before, after) || len(entries) != 3 {
		t.Errorf("the pack has changed, or there is litter: %v", entries)
	}
}

func TestCreateReplacesOnlyAPackAndNeverWithNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	files, _, err := Pick(save(t, "maps/a.toml", nil), "", layout)
	must(t, err)
	for name, data := range map[string][]byte{"notes.txt": []byte("PK is a town"), "thesis.docx": zipOf("word/document.xml", "")} {
		if err := Create(t.Context(), save(t, name, data), "", files, layout, Options{}); !strings.Contains(fmt.Sprint(err), "is not a pack") {
			t.Errorf("%s: got %v", name, err)
		}
	}
	for range 2 {
		must(t, Create(t.Context(), "p.pack", "", files, layout, Options{}))
	}
	if err := Create(t.Context(), "p.pack", "", nil, layout, Options{}); err == nil || len(open(t, "p.pack").Files) != 1 {
		t.Errorf("a pack of nothing gave %v", err)
	}
}

func TestAddingKeepsHiddenFilesAndMakesNone(t *testing.T) {
	t.Chdir(t.TempDir())
	name := save(t, "p.zip", zipOf("mine/maps/a.toml", "", "mine/maps/a.toml~", "", "mine/.notes", ""))
	files, _, _ := Pick(save(t, "maps/b.toml", nil), "", layout)
	must(t, Add(t.Context(), name, files, layout, Options{}))
	files, _, _ = Pick("maps/b.toml", ".hid", layout)
	if err := Add(t.Context(), name, files, layout, Options{}); !strings.Contains(fmt.Sprint(err), "hidden") {
		t.Errorf("got %v", err)
	}
	if got := namesOf(open(t, name).junk); !slices.Equal(got, []string{"maps/a.toml~", ".notes"}) {
		t.Errorf("got %q", got)
	}
}

func TestAFileIsNamedFromTheRootOfItsMod(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"mine/maps/materials/x.toml", "mine/read.me", "docs/a.txt", "models/mod/pack.toml", "models/mod/cars/a"} {
		save(t, name, nil)
	}
	for _, c := range []struct{ file, into, want string }{
		{"mine", "", "maps/materials/x.toml read.me"}, {"mine/maps/", "", "maps/materials/x.toml"},
		{"mine/maps/materials/x.toml", "", "maps/materials/x.toml"}, {"docs", "", "docs/a.txt"},
		{"models/mod", "", "cars/a pack.toml"}, {"models/mod/cars/a", "", "cars/a"},
		{"mine/maps/materials", "materials", "materials/x.toml"}, {"docs", "models", "models/docs/a.txt"}, {"docs/a.txt", "maps", "maps/a.txt"},
	} {
		files, _, err := Pick(c.file, c.into, layout)
		var names []string
		for _, f := range files {
			names = append(names, f.Name)
		}
		if got := strings.Join(names, " "); got != c.want {
			t.Errorf("%+v: got %s, and %v", c, got, err)
		}
	}
}

// stalling is asked between files whether to go on. After some, it says that it is halfway, and waits to be killed.
type stalling struct {
	context.Context
	left int
}

func (s *stalling) Err() error {
	s.left--
	if s.left == 0 {
		fmt.Println("halfway")
		_, _ = io.Copy(io.Discard, os.Stdin)
	}
	return nil
}

func TestAKillWhileWritingLeavesTheOldPackWhole(t *testing.T) {
	if name := os.Getenv("PACK_TO_STALL_ON"); name != "" {
		_, _ = Remove(&stalling{t.Context(), 2}, name, []string{"c"}, layout)
		return
	}
	dir, text := t.TempDir(), strings.Repeat("x", 100_000)
	before := zipOf("a", text, "b", text, "c", text)
	name := save(t, filepath.Join(dir, "p.pack"), before)
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run", t.Name())
	child.Env = append(os.Environ(), "PACK_TO_STALL_ON="+name)
	_, _ = child.StdinPipe()
	out, _ := child.StdoutPipe()
	must(t, child.Start())
	line, _ := bufio.NewReader(out).ReadString('\n')
	must(t, child.Process.Kill())
	_ = child.Wait()

	after, _ := os.ReadFile(name)
	const packDraftAndLock = 3
	if entries, _ := os.ReadDir(dir); line != "halfway\n" || len(entries) != packDraftAndLock || !bytes.Equal(before, after) {
		t.Fatalf("the child said %q, and left %v", line, entries)
	}
	_, err := Remove(t.Context(), name, []string{"c"}, layout)
	if entries, _ := os.ReadDir(dir); err != nil || len(entries) != 1 || len(open(t, name).Files) != 2 {
		t.Errorf("the next edit gave %v, and left %v", err, entries)
	}
}

func FuzzAPackOpensWithSafeNamesOrIsRefusedInOneLine(f *testing.F) {
	f.Add(zipOf("mine/pack.toml", "version = 1\ntitle = 'Mine'", "mine/maps/a.toml", "text"))
	for _, data := range badPacks() {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		p, err := readBytes(data)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "p.pack") || strings.Contains(err.Error(), "\n") {
				t.Errorf("got %q", err)
			}
			return
		}
		for _, file := range p.Files {
			if !fs.ValidPath(file.Name) || file.Name == "." || !filepath.IsLocal(file.Name) {
				t.Errorf("got %q", file.Name)
			}
		}
		_ = p.Check()
	})
}
