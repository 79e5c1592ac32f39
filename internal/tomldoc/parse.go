// Package tomldoc reads TOML files that people edit. Keys match in any letter
// case, and every complaint names its file and line.
//
// Reading a value never fails on the spot: the first problem is kept, and
// [Table.Err] reports it once the whole file has been read.
package tomldoc

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/flinch-game/flinch/internal/textfile"
)

type document struct {
	name       string
	lineStarts []int          // the offset of each line
	lines      map[string]int // by path, such as ".box.3.size"
	err        error
}

// Parse returns a file's top-level table. The name is for messages.
func Parse(name string, data []byte) (*Table, error) {
	text := []byte(textfile.Decode(data))
	var values map[string]any
	if err := toml.Unmarshal(text, &values); err != nil {
		reason := strings.TrimPrefix(err.Error(), "toml: ")
		if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := bad.Position()
			name = fmt.Sprintf("%s:%d", name, line)
		}
		return nil, fmt.Errorf("%s: not valid TOML: %s", name, strings.Join(strings.Fields(reason), " "))
	}
	doc := &document{name: name, lineStarts: []int{0}, lines: map[string]int{}}
	doc.findLines(text)
	return doc.table("", values), nil
}

// findLines notes where each table and key is written, which the decoder forgets.
func (d *document) findLines(text []byte) {
	for i, c := range text {
		if c == '\n' {
			d.lineStarts = append(d.lineStarts, i+1)
		}
	}
	var parser unstable.Parser
	parser.Reset(text)
	table, counts := "", map[string]int{}
	for parser.NextExpression() {
		switch node := parser.Expression(); node.Kind {
		case unstable.KeyValue:
			d.noteValue(d.noteKey(table, node), node.Value())
		case unstable.Table:
			table = d.noteKey("", node)
		case unstable.ArrayTable:
			list := d.noteKey("", node)
			table = child(list, strconv.Itoa(counts[list]))
			d.lines[table] = d.lines[list]
			counts[list]++
		}
	}
}

func (d *document) noteKey(path string, node *unstable.Node) string {
	for parts := node.Key(); parts.Next(); {
		path = child(path, string(parts.Node().Data))
		d.lines[path], _ = slices.BinarySearch(d.lineStarts, int(parts.Node().Raw.Offset)+1)
	}
	return path
}

func (d *document) noteValue(path string, value *unstable.Node) {
	for i, items := 0, value.Children(); items.Next(); i++ {
		if item := items.Node(); item.Kind == unstable.KeyValue {
			d.noteValue(d.noteKey(path, item), item.Value())
		} else {
			d.noteValue(child(path, strconv.Itoa(i)), item)
		}
	}
}

// where names the line of a path, or of the nearest table around it.
func (d *document) where(path string) string {
	for ; path != ""; path = path[:strings.LastIndexByte(path, '.')] {
		if line, ok := d.lines[path]; ok {
			return fmt.Sprintf("%s:%d", d.name, line)
		}
	}
	return d.name
}

func child(path, key string) string { return path + "." + strings.ToLower(key) }
