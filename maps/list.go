package maps

import (
	"bytes"
	"cmp"
	"io"
	"io/fs"
	"maps"
	"path"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/internal/base/textfile"
)

// headBytes is how much of a file is read first. That holds the title of nearly every map.
const headBytes = 2048

// Summary is what a list shows of a map. It comes from the top of the file, so the map may still fail to load.
type Summary struct {
	Name  string // as in [NamesIn]
	Title string
	About string
	Kind  Kind  // Ride, or else empty
	Order int   // its place among the maps of its kind, from 1, or else 0
	Err   error // why the top of the file cannot be read; the title is then the file's name
}

// List returns the summaries of all maps in the content, sorted by name. It compiles none of them.
func List(content fs.FS) []Summary {
	files := mapFiles(content)
	names := slices.Sorted(maps.Keys(files))
	summaries := make([]Summary, len(names))
	var workers sync.WaitGroup
	count := runtime.GOMAXPROCS(0)
	for first := range count {
		workers.Go(func() {
			for i := first; i < len(names); i += count {
				summaries[i] = summarise(content, names[i], files[names[i]])
			}
		})
	}
	workers.Wait()
	return summaries
}

// SummaryOf returns the summary of the named map. If there is no such map, the name is used as the title.
func SummaryOf(content fs.FS, name string) Summary {
	key := strings.ToLower(name)
	file := mapFiles(content)[key]
	if file == "" {
		return Summary{Name: key, Title: name, Err: &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}}
	}
	return summarise(content, key, file)
}

func summarise(content fs.FS, name, file string) Summary {
	read := readTOMLHeader
	if isQuake(file) {
		read = readQuakeHeader
	}
	stem := strings.TrimSuffix(path.Base(file), path.Ext(file))
	h := read(readHead(content, file))
	if !h.complete {
		data, err := assets.Read(content, file, maxMegabytes)
		if err != nil {
			return Summary{Name: name, Title: stem, Err: err}
		}
		h = read(data)
		if h.malformed {
			_, err = parseByExtension(assets.Where(content, file), data, assets.Materials(), content) // The full parser gives the error message.
			return Summary{Name: name, Title: stem, Err: err}
		}
	}
	return Summary{Name: name, Title: cmp.Or(h.title, stem), About: h.about, Kind: h.kind, Order: h.order}
}

// readHead returns the first whole lines of a file, or nothing if it cannot be read.
func readHead(content fs.FS, name string) []byte {
	file, err := content.Open(name)
	if err != nil {
		return nil
	}
	defer file.Close()
	head := make([]byte, headBytes)
	n, _ := io.ReadFull(file, head) // Reading the whole file will report any error.
	return wholeLines(head[:n])
}

func wholeLines(text []byte) []byte { return text[:bytes.LastIndexAny(text, "\r\n")+1] }

// listedKind returns the kind that a list finds in the text of a TOML map.
func listedKind(data []byte) Kind {
	h := readTOMLHeader(wholeLines(data[:min(len(data), headBytes)]))
	if !h.complete {
		h = readTOMLHeader(data)
	}
	return h.kind
}

// headerKeys are the keys of a TOML map that a list shows.
var headerKeys = []string{"title", "about", "kind", "order"}

// header is what a list shows, as found in some or all of a map's text.
type header struct {
	title, about string
	kind         Kind
	order        int
	complete     bool // Nothing later in the file can add to it.
	malformed    bool // The text has a syntax error, or is cut short.
}

// readTOMLHeader reads the keys that come before the first table.
func readTOMLHeader(data []byte) (h header) {
	text := textfile.Decode(data)
	wanted := len(headerKeys)
	if len(data) > headBytes { // Long inline lists are not parsed in search of a key that is not there.
		wanted = countHeaderLines(text)
	}
	var parser unstable.Parser
	parser.Reset([]byte(text))
	for found := 0; found < wanted && !h.complete && parser.NextExpression(); {
		node := parser.Expression()
		if node.Kind != unstable.KeyValue {
			h.complete = true
			break
		}
		key := node.Key()
		key.Next()
		word := strings.ToLower(string(key.Node().Data))
		if key.IsLast() && slices.Contains(headerKeys, word) {
			h.set(word, node.Value())
			found++
		}
		h.complete = found == len(headerKeys)
	}
	h.complete = h.complete || h.title != "" && h.about != "" // A kind that comes far below them is an error.
	h.malformed = parser.Error() != nil
	return h
}

// set stores the value of one of the header's keys. A value of the wrong type is left for the full parser to report.
func (h *header) set(key string, value *unstable.Node) {
	text := string(value.Data)
	switch {
	case key == "order" && value.Kind == unstable.Integer:
		order, _ := strconv.ParseInt(text, 0, 32)
		h.order = int(max(order, 0))
	case value.Kind != unstable.String:
	case key == "title":
		h.title = text
	case key == "about":
		h.about = text
	case key == "kind" && strings.EqualFold(strings.TrimSpace(text), string(Ride)):
		h.kind = Ride
	}
}

// countHeaderLines returns how many lines may set one of the header's keys.
func countHeaderLines(text string) (count int) {
	for line := range strings.Lines(text) {
		line = strings.TrimLeft(line, " \t\"'")
		for _, key := range headerKeys {
			if strings.EqualFold(line[:min(len(line), len(key))], key) {
				count++
			}
		}
	}
	return count
}

// readQuakeHeader reads the keys of the worldspawn, which editors write first, and before its brushes.
func readQuakeHeader(data []byte) header {
	s := quakeScanner{rest: textfile.Decode(data)}
	for s.peek() != 0 {
		e := s.openEntity()
		for s.peek() == '"' {
			s.key(&e)
		}
		if e.class() == "worldspawn" && s.peek() != 0 {
			return header{title: e.title(), complete: true}
		}
		s.finishEntity(&e)
	}
	return header{malformed: s.err != nil}
}
