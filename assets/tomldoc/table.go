package tomldoc

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/flinch-game/flinch/internal/base/suggest"
)

// Table is a TOML table. Ask for its keys in lower case.
type Table struct {
	doc    *document
	path   string
	values map[string]any
	asked  []string
}

func (d *document) table(path string, values map[string]any) *Table {
	t := &Table{doc: d, path: path, values: make(map[string]any, len(values))}
	for _, written := range slices.Sorted(maps.Keys(values)) {
		key := strings.ToLower(written)
		if _, twice := t.values[key]; twice {
			t.Fail(key, fmt.Errorf("%q is given twice", key))
		}
		t.values[key] = values[written]
	}
	return t
}

func is[T any](value any) bool {
	_, ok := value.(T)
	return ok
}

// Err returns the first problem found anywhere in the file.
func (t *Table) Err() error { return t.doc.err }

// Where returns the file and line of a key, or of the table if it lacks the key.
func (t *Table) Where(key string) string { return t.doc.where(child(t.path, key)) }

// Fail records a problem with a key's value, for [Table.Err] to report with the key's line.
// With an empty key, the problem is with the table as a whole.
func (t *Table) Fail(key string, err error) {
	if t.doc.err == nil {
		t.doc.err = fmt.Errorf("%s: %w", t.Where(key), err)
	}
}

// Require records a problem for each key that is missing.
func (t *Table) Require(keys ...string) {
	for _, key := range keys {
		if _, ok := t.lookup(key); !ok {
			t.Fail(key, fmt.Errorf("%q is missing", key))
		}
	}
}

// Unread returns the keys that nobody has asked for, sorted.
func (t *Table) Unread() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(t.values)), func(key string) bool {
		return slices.Contains(t.asked, key)
	})
}

// RejectUnread records a problem if the table has a key that nobody has asked for, which is most
// likely misspelt. Call it after reading the table.
func (t *Table) RejectUnread() {
	if keys := t.Unread(); len(keys) > 0 {
		t.Fail(keys[0], suggest.Unknown("key", keys[0], t.asked))
	}
}

// Version returns the file's "version" key, and records a problem if that is later than the newest that can be read.
//
// A file without one is of version 1.
func (t *Table) Version(newest int) int {
	v := t.Number("version", 1, 1, 1e6)
	if v > float32(newest) {
		t.Fail("version", fmt.Errorf("version %g needs a newer Flinch; this one reads version %d", v, newest))
	}
	return int(v)
}

// Table returns the table under a key, which is empty if there is none.
func (t *Table) Table(key string) *Table {
	return t.doc.table(child(t.path, key), typed[map[string]any](t, key, nil, "a table, written ["+key+"]"))
}

// Tables returns the list of tables under a key. A lone table is a list of one.
func (t *Table) Tables(key string) []*Table {
	if value, _ := t.lookup(key); is[map[string]any](value) {
		return []*Table{t.Table(key)}
	}
	want := "a list of tables, each written [[" + key + "]]"
	var tables []*Table
	for i, item := range typed[[]any](t, key, nil, want) {
		values, ok := item.(map[string]any)
		if !ok {
			t.failType(key, want)
		}
		tables = append(tables, t.doc.table(child(child(t.path, key), strconv.Itoa(i)), values))
	}
	return tables
}

func (t *Table) lookup(key string) (any, bool) {
	if !slices.Contains(t.asked, key) {
		t.asked = append(t.asked, key)
	}
	value, ok := t.values[key]
	return value, ok
}

func (t *Table) failType(key, want string) { t.Fail(key, fmt.Errorf("%q must be %s", key, want)) }
