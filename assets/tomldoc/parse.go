// Package tomldoc reads TOML files that people edit. Keys match in any letter
// case, and every error names its file and line.
//
// Reading a value never fails on the spot: the first problem is kept, and
// [Table.Err] reports it once the whole file has been read.
package tomldoc

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/flinch-game/flinch/internal/base/textfile"
)

// These limits are needed because decoding takes time or memory that is quadratic in them.
const (
	maxKeys = 1000 // in one table
	maxPath = 200  // bytes in a key and those of the tables around it
)

type document struct {
	name       string
	lineStarts []int          // the offset of each line
	lines      map[string]int // by path, such as ".box.3.size"
	keys       map[string]int // how many each table has, by path
	err        error
}

// Parse returns a file's top-level table. The name is for messages.
func Parse(name string, data []byte) (*Table, error) {
	text := []byte(textfile.Decode(data))
	doc := &document{name: name, lineStarts: []int{0}, lines: map[string]int{}, keys: map[string]int{}}
	doc.findLines(text)
	if doc.err != nil {
		return nil, doc.err
	}
	var values map[string]any
	if err := toml.Unmarshal(text, &values); err != nil {
		reason := strings.TrimPrefix(err.Error(), "toml: ")
		reason = strings.Replace(reason, "U+00C2 'Â'", "(a no-break space, or a sign such as °)", 1) // the decoder names only the first byte
		if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := bad.Position()
			name = fmt.Sprintf("%s:%d", name, line)
		}
		return nil, fmt.Errorf("%s: not valid TOML: %s", name, strings.Join(strings.Fields(reason), " "))
	}
	return doc.table("", values), nil
}

// findLines records the line of each table and key, which the decoder does not keep.
// It leaves bad syntax for the decoder to report.
func (d *document) findLines(text []byte) {
	for i, c := range text {
		if c == '\n' {
			d.lineStarts = append(d.lineStarts, i+1)
		}
	}
	var parser unstable.Parser
	parser.Reset(text)
	table := ""
	counts := map[string]int{}
	for d.err == nil && parser.NextExpression() {
		switch node := parser.Expression(); node.Kind {
		case unstable.KeyValue:
			d.recordValue(d.recordKey(table, node), node.Value())
		case unstable.Table:
			table = d.recordKey("", node)
			lowerHeader(text, node)
		case unstable.ArrayTable:
			list := d.recordKey("", node)
			table = child(list, strconv.Itoa(counts[list]))
			d.lines[table] = d.lines[list]
			counts[list]++
			lowerHeader(text, node)
		}
	}
}

// lowerHeader rewrites a table's header in lower case, so that [[Box]] and
// [[box]] are one list, in the file's order.
func lowerHeader(text []byte, header *unstable.Node) {
	for parts := header.Key(); parts.Next(); {
		part := parts.Node()
		if written := text[part.Raw.Offset:][:part.Raw.Length]; bytes.Equal(written, part.Data) { // not in quotes, so ASCII
			copy(written, bytes.ToLower(written))
		}
	}
}

func (d *document) recordKey(path string, node *unstable.Node) string {
	for parts := node.Key(); d.err == nil && parts.Next(); {
		table := path
		path = child(table, string(parts.Node().Data))
		if d.lines[path] == 0 {
			d.keys[table]++
		}
		d.recordLine(path, parts.Node())
		d.checkLength(path)
		if d.keys[table] > maxKeys {
			d.err = fmt.Errorf("%s: more than %d keys in one table", d.where(path), maxKeys)
		}
	}
	return path
}

func (d *document) recordLine(path string, node *unstable.Node) {
	d.lines[path], _ = slices.BinarySearch(d.lineStarts, int(node.Raw.Offset)+1)
}

func (d *document) checkLength(path string) {
	if d.err == nil && len(path) > maxPath {
		d.err = fmt.Errorf("%s: a key is too long, or nested too deeply", d.where(path))
	}
}

func (d *document) recordValue(path string, value *unstable.Node) {
	d.checkLength(path)
	if value.Kind == unstable.InlineTable {
		d.recordLine(path, value)
	}
	for i, items := 0, value.Children(); d.err == nil && items.Next(); i++ {
		if item := items.Node(); item.Kind == unstable.KeyValue {
			d.recordValue(d.recordKey(path, item), item.Value())
		} else {
			d.recordValue(child(path, strconv.Itoa(i)), item)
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
