package scripts

import (
	"fmt"
	"maps"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.starlark.net/starlark"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/scripts/internal/bridge"
	"github.com/flinch-game/flinch/sim"
)

const referenceOpening = `# Script reference

You can look up here every function that a [script](scripts.md) can call, and the fields of the game's components and events.
~make api~ writes this page from the bindings.

~~~python
on("kill", lambda kill: heal(kill.by, amount = 15))
~~~

An argument goes by position or by name, and one with a default may be left out. After each function stands where it may be called:

| Place | Is |
|---|---|
| top level | a script's top level, which runs once |
| match | listeners, timers, damage filters, a mode's ~begin~ and ~tick~, and tests |
| controller | controllers and a weapon's ~shoot~, which a client also predicts |
| query | modifiers, a mode's questions, and commands that are not cheats |
| player's side | widgets, ~on_seen~ and ~on_frame~ |

| Type | Is written |
|---|---|
| vec | ~vec(1, 2, 3)~ or ~[1, 2, 3]~ |
| colour | ~"#rgb"~, ~"#rrggbb"~, ~"#rrggbbaa"~, or one of %s |
| entity | as a function or a field gave it, or ~nobody~; it is true while it exists |
| tick | as a whole number; there are 60 in a second |
| a [struct](#structs) | as a dict of some of its fields |

Scripts also have Starlark's own functions, Python's ~round~ and ~sum~, and ~math~, with %s.
`

var phaseNames = map[phase]string{loading: "top level", simulating: "match", controlling: "controller", querying: "query", presenting: "player's side"}

// trueOnlyInGo lists the parameters whose Go comments would mislead, as their bindings treat them otherwise.
var trueOnlyInGo = []string{"action.label", "weapon.shoot", "weapon.grenade", "play.volume", "play.pitch", "mode.columns", "hurt.on_player"}

// reference is docs/script-reference.md while it is being written.
type reference struct {
	strings.Builder
	mod      *mod
	comments goComments
	names    map[reflect.Type]string // of the structs that have been mentioned
	structs  []reflect.Type          // those of them that are neither components nor events
}

// Reference returns the text of the reference, for a game with some rules.
func Reference(t testing.TB, rules *sim.Rules) string {
	r := &reference{mod: newMod(plugins.Mod{}), comments: goComments{t, map[string]map[string]string{}}, names: map[reflect.Type]string{}}
	components := map[string]reflect.Type{}
	ofPlugins := map[string]reflect.Type{}
	for _, c := range rules.Components() {
		if !strings.Contains(c.Name(), ".") {
			components[c.Name()] = c.Type()
		} else if !strings.HasPrefix(c.Name(), "option.") {
			ofPlugins[c.Name()] = c.Type()
		}
	}
	for _, kinds := range []map[string]reflect.Type{rules.Events(), components} {
		for name, kind := range kinds {
			r.names[kind] = name
		}
	}
	mathNames := r.mod.predeclared["math"].(starlark.HasAttrs).AttrNames()
	fmt.Fprintf(r, strings.ReplaceAll(referenceOpening, "~", "`"), codeList(bridge.ColourNames()), codeList(mathNames))
	for _, section := range topics() {
		fmt.Fprintf(r, "\n## %s\n\n", section.title)
		for _, b := range section.bindings {
			r.writeBinding(b, placesOf(b.when))
		}
	}
	r.WriteString("\n## Tests\n\nOnly `scripts/*_test.star` has these. See [testing](scripts.md#testing).\n\n")
	for _, b := range new(tester).bindings() {
		r.writeBinding(b, "test")
	}
	fmt.Fprintf(r, "\n## Components\n\nRead one as `entity.NAME`, which is None if the entity lacks it. Scripts can change only %s.\n\n", codeList(writableComponents))
	r.writeKinds(components)
	r.WriteString("\n## Events\n\nGive a name to `on` or `on_seen`.\n\n")
	r.writeKinds(rules.Events())
	r.writeStructs()
	r.writePluginComponents(ofPlugins)
	return r.String()
}

func codeList(words []string) string { return "`" + strings.Join(words, "`, `") + "`" }

func placesOf(when phase) string {
	switch when {
	case always:
		return "anywhere"
	case reading:
		return "anywhere but the top level"
	}
	var places []string
	for _, p := range slices.Sorted(maps.Keys(phaseNames)) {
		if when&p != 0 {
			places = append(places, phaseNames[p])
		}
	}
	return strings.Join(places, ", ")
}

func (r *reference) writeBinding(b binding, places string) {
	var parameters, notes []string
	for i, f := range bridge.Fields(b.defaults.Type()) {
		parameters = append(parameters, r.parameter(f, b.defaults.FieldByIndex(f.Index), i < b.required))
		if comment := r.comments.ofField(b.defaults.Type(), f); comment != "" && !slices.Contains(trueOnlyInGo, b.name+"."+f.Word) {
			notes = append(notes, fmt.Sprintf("  - `%s`: %s\n", f.Word, comment))
		}
	}
	result := ""
	if b.result != reflect.TypeFor[none]() && b.result != reflect.TypeFor[starlark.Value]() {
		result = " → " + r.typeName(b.result)
	}
	if b.result.Kind() == reflect.Pointer && result != "" {
		result += " or None"
	}
	fmt.Fprintf(r, "- **`%s`**`(%s)%s` (%s)<br>\n  %s\n%s", b.name, strings.Join(parameters, ", "), result, places, b.doc, strings.Join(notes, ""))
}

func (r *reference) parameter(f bridge.Field, initial reflect.Value, required bool) string {
	switch {
	case f.Type == reflect.TypeFor[bridge.Rest]():
		return "*" + f.Word
	case f.Type == reflect.TypeFor[bridge.Keywords]():
		return "**" + f.Word
	case required:
		return f.Word + ": " + r.typeName(f.Type)
	}
	return f.Word + ": " + r.typeName(f.Type) + " = " + r.literal(initial)
}

// literal returns a default as a script would write it.
func (r *reference) literal(v reflect.Value) string {
	if v.Kind() == reflect.Float32 {
		return fmt.Sprint(float32(v.Float()))
	}
	if v.Type() == reflect.TypeFor[colour.RGBA]() {
		for _, name := range bridge.ColourNames() {
			named := reflect.New(v.Type()).Elem()
			if r.mod.convert.Assign(named, starlark.String(name)) == nil && named.Equal(v) {
				return `"` + name + `"`
			}
		}
	}
	value := r.mod.convert.Value(v, "")
	if _, isStruct := value.(*bridge.Struct); isStruct && v.IsZero() {
		return "{}"
	}
	return strings.TrimSuffix(value.String(), ".0")
}

var shortTypeNames = strings.NewReplacer("True or False", "bool", "whole number", "int", "anything", "any", `", "`, `"|"`)

// typeName is a shorter [bridge.TypeName], which also names structs, and the parameters of functions.
func (r *reference) typeName(t reflect.Type) string {
	name := bridge.TypeName(t)
	switch {
	case t == reflect.TypeFor[sim.Tick]():
		return "tick"
	case t.Kind() == reflect.Pointer:
		return r.typeName(t.Elem())
	case strings.HasPrefix(name, "list of "):
		return "list of " + r.typeName(t.Elem())
	case name == "dict":
		return r.structName(t)
	case t.Kind() == reflect.Func:
		var parameters []string
		for in := range t.Ins() {
			if !slices.Contains(contextTypes, in) {
				parameters = append(parameters, r.typeName(in))
			}
		}
		name += "(" + strings.Join(parameters, ", ") + ")"
		for out := range t.Outs() {
			name += " → " + r.typeName(out)
		}
		return name
	}
	return shortTypeNames.Replace(name)
}

var innerCapital = regexp.MustCompile(`([a-z])([A-Z])`)

// structName returns a name that no other struct has, and has the struct listed.
func (r *reference) structName(t reflect.Type) string {
	if r.names[t] == "" {
		name := strings.ToLower(innerCapital.ReplaceAllString(strings.TrimSuffix(t.Name(), "Args"), "${1}_$2"))
		if name == "" {
			return "struct"
		}
		if slices.Contains(slices.Collect(maps.Values(r.names)), name) {
			name = path.Base(t.PkgPath()) + "_" + name
		}
		r.names[t] = name
		r.structs = append(r.structs, t)
	}
	return r.names[t]
}

// writeKinds writes a table of structs. Those of which a script sees no field are only named, below it.
func (r *reference) writeKinds(kinds map[string]reflect.Type) {
	var bare []string
	r.WriteString("| Name | Is | Fields |\n|---|---|---|\n")
	for _, name := range slices.Sorted(maps.Keys(kinds)) {
		if fields := r.fieldsOf(kinds[name]); fields == "" {
			bare = append(bare, name)
		} else {
			cells := []string{"`" + name + "`", r.comments.ofType(kinds[name]), fields}
			fmt.Fprintf(r, "| %s |\n", strings.NewReplacer("|", `\|`, "\t", " | ").Replace(strings.Join(cells, "\t")))
		}
	}
	if len(bare) > 0 {
		fmt.Fprintf(r, "\nThese have no fields for scripts: %s.\n", codeList(bare))
	}
}

func (r *reference) fieldsOf(t reflect.Type) string {
	if t.Kind() != reflect.Struct {
		return ""
	}
	var fields []string
	for _, f := range bridge.Fields(t) {
		field := "`" + f.Word + "` " + r.typeName(f.Type)
		if comment := r.comments.ofField(t, f); comment != "" {
			field += " (" + comment + ")"
		}
		fields = append(fields, field)
	}
	return strings.Join(fields, ", ")
}

// writeStructs lists the structs that have been mentioned, and those that they mention in turn.
func (r *reference) writeStructs() {
	r.structName(reflect.TypeFor[sim.Input]()) // A controller is a plain function, whose type does not mention this.
	structs := map[string]reflect.Type{}
	for i := 0; i < len(r.structs); i++ {
		r.fieldsOf(r.structs[i])
		structs[r.names[r.structs[i]]] = r.structs[i]
	}
	r.WriteString("\n## Structs\n\nA type that is not here is a component or an event.\n\n")
	r.writeKinds(structs)
}

// writePluginComponents gives only the names of fields, as their meaning is each plugin's own business.
func (r *reference) writePluginComponents(kinds map[string]reflect.Type) {
	r.WriteString("\n## Components of the stock plugins\n\nRead one with `get(entity, NAME)`. Any release may change them, and a client is not sent all of their fields.\n\n")
	r.WriteString("| Name | Is | Fields |\n|---|---|---|\n")
	for _, name := range slices.Sorted(maps.Keys(kinds)) {
		var words []string
		for _, f := range bridge.Fields(kinds[name]) {
			words = append(words, f.Word)
		}
		fmt.Fprintf(r, "| `%s` | %s | %s |\n", name, r.comments.ofType(kinds[name]), strings.Join(words, ", "))
	}
}

func TestNoTwoBindingsShareANameAndEachIsDescribed(t *testing.T) {
	all := new(tester).bindings()
	for _, section := range topics() {
		all = append(all, section.bindings...)
	}
	seen := map[string]bool{}
	for _, b := range all {
		if seen[b.name] || starlark.Universe.Has(b.name) {
			t.Errorf("the name %s is taken", b.name)
		}
		if !strings.HasSuffix(b.doc, ".") {
			t.Errorf("%s needs a doc in whole sentences", b.name)
		}
		seen[b.name] = true
	}
}
