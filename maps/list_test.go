package maps

import (
	"fmt"
	"io/fs"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"unicode/utf16"
)

const (
	raftTOML  = "box = [{at = [0, -1, 0], size = [4, 1, 4]}]\nentity = [{class = 'player', at = [0, 0, 0]}]\n"
	cubeBrush = `{
( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) wall 0 0 0 1 1
( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) wall 0 0 0 1 1
( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) wall 0 0 0 1 1
( 64 64 64 ) ( 64 65 64 ) ( 65 64 64 ) wall 0 0 0 1 1
( 64 64 64 ) ( 65 64 64 ) ( 64 64 65 ) wall 0 0 0 1 1
( 64 64 64 ) ( 64 64 65 ) ( 64 65 64 ) wall 0 0 0 1 1
}
`
)

func worldspawn(keys string, brushes int) string {
	return "{\n\"classname\" \"worldspawn\"\n" + keys + strings.Repeat(cubeBrush, brushes) + "}\n"
}

func inUTF16(text string) (encoded string) {
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		encoded += string([]byte{byte(unit), byte(unit >> 8)})
	}
	return encoded
}

// withMaps returns the built-in content, with more files in its folder of maps.
func withMaps(t testing.TB, files map[string]string) fstest.MapFS {
	t.Helper()
	content := fstest.MapFS{}
	for name, text := range files {
		content["maps/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	err := fs.WalkDir(Files(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			content[name] = &fstest.MapFile{}
			content[name].Data, err = fs.ReadFile(Files(), name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func TestAListGivesTheTitlesThatLoadingGives(t *testing.T) {
	padding := strings.Repeat("# café café café\n", headBytes/8)
	content := withMaps(t, map[string]string{
		"Untitled.toml": raftTOML + padding,
		"late.toml":     raftTOML + padding + "  'TITLE' = \"Late\\u0021\"\nAbout = '''two\nlines'''\n",
		"decoy.toml":    "about = '''\ntitle = 'No'\n'''\n" + raftTOML + padding + "title = 'Yes'\n",
		"tables.toml":   "about = 'a'\n[[box]]\nat = [0, -1, 0]\nsize = [4, 1, 4]\n[[entity]]\nclass = 'player'\nat = [0, 0, 0]\ntitle = 'No'\n",
		"ride.toml":     "title = 'a'\nabout = 'b'\nKind = 'Ride'\n" + raftTOML + padding,
		"unended.toml":  raftTOML + "title = 'No newline'",
		"windows.toml":  "title = 'Caf\xe9'\r\nabout = 'a'\r\n" + raftTOML,
		"wide.toml":     inUTF16("title = 'Café'\r\n" + raftTOML + padding + "about = 'a'\r\n"),
		"cellar.MAP":    "// Game: Quake\n" + worldspawn("\"Message\" \"The  cellar\"\n", 20),
		"plain.map":     worldspawn("", 1),
		"wads.map":      worldspawn("\"wad\" \""+strings.Repeat("a.wad;", headBytes)+"\"\n\"message\" \"After the wads\"\n", 1),
		"second.map":    "{\n\"classname\" \"func_group\"\n\"message\" \"No\"\n" + strings.Repeat(cubeBrush, 9) + "}\n" + worldspawn("\"message\" \"Yes\"\n", 1),
	})
	list := List(content)
	if len(list) != len(Names())+12 {
		t.Fatalf("%d maps are listed", len(list))
	}
	for _, got := range list {
		m, err := LoadFrom(content, got.Name)
		if err != nil {
			t.Fatal(err)
		}
		if want := (Summary{Name: got.Name, Title: m.Title, About: m.About, Kind: m.Kind, Order: got.Order}); got != want || SummaryOf(content, m.Name) != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestAMapThatIsBrokenAtTheTopIsListedWithTheFault(t *testing.T) {
	content := withMaps(t, map[string]string{"a.toml": "\ntitle = ", "b.map": "{\n\nnonsense"})
	for name, want := range map[string]string{"a": "maps/a.toml:2: not valid TOML", "b": "maps/b.map:3: expected", "c": "open c"} {
		if got := SummaryOf(content, name); got.Title != name || !strings.HasPrefix(fmt.Sprint(got.Err), want) {
			t.Errorf("got %+v, want %s", got, want)
		}
	}
}

func TestAKindThatAListWouldMissIsAnError(t *testing.T) {
	text := "title = 'a'\nabout = 'b'\n" + strings.Repeat("#\n", headBytes) + "kind = 'ride'\n" + raftTOML
	if _, err := Parse("a.toml", []byte(text)); !strings.HasPrefix(fmt.Sprint(err), `a.toml:2051: put "kind" at the top`) {
		t.Errorf("got %v", err)
	}
}

// meteredFS counts the bytes that are read from it.
type meteredFS struct {
	fstest.MapFS
	bytes atomic.Int64
}

type meteredFile struct {
	fs.File
	bytes *atomic.Int64
}

func (m *meteredFS) Open(name string) (fs.File, error) {
	file, err := m.MapFS.Open(name)
	return meteredFile{file, &m.bytes}, err
}

func (f meteredFile) Read(into []byte) (int, error) {
	n, err := f.File.Read(into)
	f.bytes.Add(int64(n))
	return n, err
}

// manyMaps are as large as the largest that is built in.
func manyMaps(t testing.TB, count int) *meteredFS {
	t.Helper()
	pier, err := builtIn.ReadFile("pier.toml")
	if err != nil {
		t.Fatal(err)
	}
	quake := []byte(worldspawn("", len(pier)/len(cubeBrush)))
	content := &meteredFS{MapFS: fstest.MapFS{}}
	for i := range count / 2 {
		content.MapFS[fmt.Sprintf("maps/t%d.toml", i)] = &fstest.MapFile{Data: pier}
		content.MapFS[fmt.Sprintf("maps/q%d.map", i)] = &fstest.MapFile{Data: quake}
	}
	return content
}

func TestListingReadsOnlyTheTopOfEachMap(t *testing.T) {
	const count = 2000
	content := manyMaps(t, count)
	list := List(content)
	if read := content.bytes.Load(); len(list) != count || list[count-1].Title != "The pier" || read > count*headBytes {
		t.Errorf("%d bytes were read to list %d maps", read, len(list))
	}
}

func BenchmarkListing2000Maps(b *testing.B) {
	content := manyMaps(b, 2000)
	for b.Loop() {
		List(content)
	}
}

func FuzzAMapThatLoadsIsListedWithItsTitle(f *testing.F) {
	f.Add("title = 'a'\n'About' = \"b\"\n"+raftTOML, false)
	f.Add(raftTOML+"title.a = 1\n[title]", false)
	f.Add(worldspawn("\"message\" \"a\"\n", 1), true)
	f.Fuzz(func(t *testing.T, text string, quake bool) {
		file := "maps/a.toml"
		if quake {
			file = "maps/a.map"
		}
		got := SummaryOf(fstest.MapFS{file: {Data: []byte(text)}}, "a")
		if got.Title == "" || got.Err != nil && !strings.HasPrefix(got.Err.Error(), file) {
			t.Fatalf("got %+v", got)
		}
		m, err := Parse(file, []byte(text))
		if err == nil && !quake && m.Title != "" && (got.Title != m.Title || got.About != m.About || got.Err != nil) {
			t.Errorf("got %+v for %q", got, m.Title)
		}
	})
}
