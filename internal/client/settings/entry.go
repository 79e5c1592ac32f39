package settings

import (
	"encoding/json"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// entry is one key of the file, with its value in TOML.
type entry struct{ table, key, value string }

// quote returns text as a TOML string, whose escapes include JSON's.
func quote(text string) string {
	quoted, _ := json.Marshal(text) // never fails for a string
	return strings.ReplaceAll(string(quoted), "\x7f", `\u007f`)
}

// writeInto returns valid TOML with the entry in place of its key's, or else after its table's last key.
func (e entry) writeInto(text string) string {
	if !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	var parser unstable.Parser
	parser.Reset([]byte(text))
	table := ""
	tableEnd := -1
	for parser.NextExpression() {
		node := parser.Expression()
		path, end := pathOf("", node)
		if node.Kind != unstable.KeyValue {
			table = path
		} else if pair := e.find(table, node); pair != nil {
			_, keyEnd := pathOf("", pair)
			return text[:keyEnd] + " = " + e.value + text[endOf(pair):]
		} else {
			end = endOf(node)
		}
		if table == "."+e.table {
			tableEnd = end + strings.IndexByte(text[end:], '\n') + 1
		}
	}
	line := e.key + " = " + e.value + "\n"
	if tableEnd < 0 {
		return text + "\n[" + e.table + "]\n" + line
	}
	// The entry replaces the template's commented line, or a player who removed its # would have the key twice.
	before, after, _ := strings.Cut(text, "\n["+e.table+"]\n")
	body, _, _ := strings.Cut("\n"+after, "\n[")
	if i := strings.Index(body, "\n# "+e.key+" = "); i >= 0 {
		return before + "\n[" + e.table + "]\n" + after[:i] + line + after[i+strings.IndexByte(after[i:], '\n')+1:]
	}
	return text[:tableEnd] + line + text[tableEnd:]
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
		prefix = prefix + "." + strings.ToLower(string(parts.Node().Data))
		end = endOf(parts.Node())
	}
	return prefix, end
}

func endOf(node *unstable.Node) int { return int(node.Raw.Offset + node.Raw.Length) }
