package settings

import (
	"encoding/json"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// entry is one key of the file, with its value in TOML.
type entry struct{ table, key, value string }

// quote spells text in TOML, whose escapes include JSON's.
func quote(text string) string {
	quoted, _ := json.Marshal(text) // never fails for a string
	return strings.ReplaceAll(string(quoted), "\x7f", `\u007f`)
}

// writeInto returns valid TOML with the entry added at the end of its table.
// If the text has the key, its value is kept, unless told to overwrite it.
func (e entry) writeInto(text string, overwrite bool) string {
	if !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	var parser unstable.Parser
	parser.Reset([]byte(text))
	table, tableEnd := "", -1
	for parser.NextExpression() {
		node := parser.Expression()
		path, end := pathOf("", node)
		if node.Kind != unstable.KeyValue {
			table = path
		} else if end = endOf(node); e.find(table, node) != nil {
			return e.overwrite(text, e.find(table, node), overwrite)
		}
		if table == "."+e.table {
			tableEnd = end + strings.IndexByte(text[end:], '\n') + 1
		}
	}
	line := e.key + " = " + e.value + "\n"
	if tableEnd < 0 {
		return text + "\n[" + e.table + "]\n" + line
	}
	return text[:tableEnd] + line + text[tableEnd:]
}

func (e entry) overwrite(text string, pair *unstable.Node, wanted bool) string {
	if !wanted {
		return text
	}
	_, keyEnd := pathOf("", pair)
	return text[:keyEnd] + " = " + e.value + text[endOf(pair):]
}

// find returns the pair that holds the entry's key: the one given, one within it, or nil.
func (e entry) find(table string, pair *unstable.Node) *unstable.Node {
	path, _ := pathOf(table, pair)
	if path == "."+e.table+"."+e.key {
		return pair
	}
	if pair.Value().Kind == unstable.InlineTable {
		for inner := pair.Value().Children(); inner.Next(); {
			if found := e.find(path, inner.Node()); found != nil {
				return found
			}
		}
	}
	return nil
}

// pathOf returns a heading's or a pair's key, in lower case after a prefix, and the offset at which it ends.
func pathOf(prefix string, node *unstable.Node) (path string, end int) {
	for parts := node.Key(); parts.Next(); {
		prefix, end = prefix+"."+strings.ToLower(string(parts.Node().Data)), endOf(parts.Node())
	}
	return prefix, end
}

func endOf(node *unstable.Node) int { return int(node.Raw.Offset + node.Raw.Length) }
