package command

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/suggest"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// maxElements is how many elements of an array inspect shows.
const maxElements = 16

func (t *Table) inspect() plugins.Command {
	return plugins.Command{
		Name: "inspect", Args: "[me|match] [COMPONENT...]", About: "shows the entity under the crosshair",
		Complete: func(before []string) []string {
			if len(before) == 0 {
				return append(t.componentNames(), "me")
			}
			return t.componentNames()
		},
		Run: t.showComponents,
	}
}

func (t *Table) componentNames() (names []string) {
	for _, kind := range t.host.Rules.Components() {
		names = append(names, kind.Name())
	}
	return names
}

// subjectOf returns the entity that the arguments of inspect ask about, and the components, if they name any.
func subjectOf(call plugins.CommandCall) (e sim.Entity, components []string, err error) {
	args := strings.Fields(strings.ToLower(strings.Join(call.Args, " ")))
	switch {
	case len(args) > 0 && args[0] == "match":
		for holder := range sim.Matches.All(call.Now) {
			return holder, args[1:], nil
		}
		return 0, nil, errors.New("the match has not begun")
	case len(args) > 0 && args[0] == "me" && call.Player == 0:
		return 0, nil, errors.New("the view is no player's")
	case len(args) > 0 && args[0] == "me":
		return call.Player, args[1:], nil
	case call.Aim.Entity == 0:
		return 0, nil, errors.New(`the crosshair is on no entity; aim at one, or try "inspect me"`)
	}
	return call.Aim.Entity, args, nil
}

func (t *Table) showComponents(call plugins.CommandCall) error {
	e, wanted, err := subjectOf(call)
	if err != nil {
		return err
	}
	var present []string
	var lines strings.Builder
	replicated := t.target.View().Replicated
	for _, kind := range t.host.Rules.Components() {
		value := kind.Get(call.Now, e)
		if !value.IsValid() {
			continue
		}
		name := strings.ToLower(kind.Name())
		present = append(present, name)
		if len(wanted) == 0 || slices.Contains(wanted, name) {
			fmt.Fprintf(&lines, "  %s\t%s\n", kind.Name(), formatter{kind, replicated, len(wanted) == 0}.component(value))
		}
	}
	for _, name := range wanted {
		if !slices.Contains(present, name) {
			return fmt.Errorf("on this entity, %w", suggest.Unknown("component", name, present))
		}
	}
	fmt.Fprintf(call.Out, "Entity %s, at tick %d:\n%s", entityName(e), call.Now.Tick(), &lines)
	if len(wanted) == 0 {
		fmt.Fprintln(call.Out, "Name a component to see its fields that are zero too.")
	}
	return nil
}

// entityName returns the number that the event log gives an entity.
func entityName(e sim.Entity) string {
	number, _ := e.MarshalJSON() // It never fails.
	return "#" + string(number)
}

// formatter writes a component as text. Fields that are not exported can be read only by their kind.
type formatter struct {
	kind       sim.AnyComponent
	replicated bool
	brief      bool // whether fields that are zero are left out
}

func (f formatter) component(v reflect.Value) string {
	if v.Kind() != reflect.Struct {
		return f.value(v, nil)
	}
	return f.fields(v, true)
}

// fields formats a struct. Only the component's own fields can be enumerated, and not those of a struct within it.
func (f formatter) fields(v reflect.Value, isComponent bool) string {
	var parts []string
	for field, value := range v.Fields() {
		var names []string
		if isComponent {
			names = f.kind.Enumeration(field.Name)
		}
		isBlank := field.Type.Size() == 0 || f.brief && value.IsZero() && names == nil
		if isBlank || f.replicated && field.Tag.Get("net") == "-" {
			continue
		}
		parts = append(parts, fieldName(field)+"="+f.value(value, names))
	}
	return strings.Join(parts, " ")
}

// fieldName returns a field's name in its json tag, or else in Go. A type that is made at run time has the name that
// its author chose only in the tag.
func fieldName(field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	if name == "" || name == "-" {
		return field.Name
	}
	return name
}

func (f formatter) value(v reflect.Value, names []string) string {
	switch {
	case v.Type() == reflect.TypeFor[sim.Entity]() && v.Uint() == 0:
		return "none"
	case v.Type() == reflect.TypeFor[sim.Entity]():
		return entityName(sim.Entity(v.Uint()))
	case v.Type() == reflect.TypeFor[geom.Vec3]():
		return fmt.Sprintf("(%s,%s,%s)", f.value(v.Field(0), nil), f.value(v.Field(1), nil), f.value(v.Field(2), nil))
	case v.Kind() == reflect.Struct:
		return "{" + f.fields(v, false) + "}"
	case v.Kind() == reflect.Array:
		return "[" + f.elements(v, names) + "]"
	case v.Kind() == reflect.Bool:
		return strconv.FormatBool(v.Bool())
	case v.CanFloat():
		return decimal(v.Float(), 3)
	case v.CanInt():
		return nameOf(v.Int(), names)
	case v.Uint() < uint64(len(names)):
		return names[v.Uint()]
	}
	return strconv.FormatUint(v.Uint(), 10)
}

// decimal formats a number to some places, without zeros at its end or a sign before zero.
func decimal(x float64, places int) string {
	text := strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(x, 'f', places, 64), "0"), ".")
	if text == "-0" {
		return "0"
	}
	return text
}

func nameOf(index int64, names []string) string {
	if index >= 0 && index < int64(len(names)) {
		return names[index]
	}
	return strconv.FormatInt(index, 10)
}

// elements formats an array, without the zeros at its end.
func (f formatter) elements(v reflect.Value, names []string) string {
	length := v.Len()
	for length > 0 && v.Index(length-1).IsZero() {
		length--
	}
	var parts []string
	for i := range min(length, maxElements) {
		text := f.value(v.Index(i), nil)
		if i < len(names) {
			text = names[i] + ":" + text
		}
		parts = append(parts, text)
	}
	if len(parts) < length {
		parts = append(parts, "…")
	}
	return strings.Join(parts, " ")
}
