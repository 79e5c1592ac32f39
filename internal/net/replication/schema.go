package replication

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/base/raw"
	"github.com/flinch-game/flinch/sim"
)

const (
	angleStep  = 2 * math.Pi / angleSteps
	angleSteps = 1024
	eventStep  = 1.0 / 256 // of an event's numbers, unless a tag says otherwise
	quatStep   = 1.0 / 2048
	maxRecords = 1024
	maxFields  = 8192 // in a record
)

// Schema describes all that a stream can hold. As JSON, it lets a program with other rules read that stream.
type Schema struct {
	Components []Record `json:"components"`
	Events     []Record `json:"events"`
}

// Record is a kind of component or of event, flattened.
type Record struct {
	Name   string  `json:"name"`
	Fields []Field `json:"fields"`

	goType  reflect.Type // nil in a schema that was read from a file
	dynamic bool         // whether it is a sim.AnyEvent, with Fields of goType
	public  []int        // the indices of the fields that everyone may see
	all     []int
	place   int // the index of the first field of an event's first Vec3, or -1
}

// Field is one number, or in an event one text.
type Field struct {
	Name string  `json:"name"` // such as "Wheels[2].Drop"
	Form Form    `json:"form"`
	Step float64 `json:"step,omitempty"` // a real number is rounded to this, for everyone but its owner
	Bits int     `json:"bits,omitempty"` // the width of an integer that is sent as it is, and not as a delta
	Own  bool    `json:"own,omitempty"`
	// Names is what a whole number stands for, if it is an index into a list.
	Names []string `json:"names,omitempty"`

	offset        uintptr
	kind          reflect.Kind
	interpolation interpolation
	order         int // the exponential-Golomb order of its deltas
	isTick        bool
}

// Form is what a field holds.
type Form string

// The forms.
const (
	Whole  Form = "whole"
	Handle Form = "entity"
	Real   Form = "real"
	Angle  Form = "angle"
	Text   Form = "text"
)

// interpolation is how a field gets from one row to the next.
type interpolation uint8

const (
	interpolateNone interpolation = iota
	interpolateLinear
	interpolateSlerp // set on the first of a quaternion's four fields
)

// SchemaOf describes the components and the events of some rules.
func SchemaOf(rules *sim.Rules) (*Schema, error) {
	components, events := privileged.Of(rules).Kinds()
	s := &Schema{}
	var errComponents, errEvents error
	s.Components, errComponents = describe(components, tagOptions{})
	s.Events, errEvents = describe(events, tagOptions{step: eventStep, texts: true})
	if err := errors.Join(errComponents, errEvents); err != nil {
		return nil, err
	}
	return s, s.prepare()
}

// tagOptions is what a net tag says about a field and everything within it.
type tagOptions struct {
	step          float64
	interpolation interpolation
	angle, own    bool
	texts, noise  bool
}

func describe(kinds []raw.Kind, s tagOptions) (records []Record, err error) {
	for _, k := range kinds {
		r := Record{Name: k.Name, goType: k.Type, dynamic: k.Dynamic, place: -1}
		if err := r.flatten(k.Type, "", 0, s); err != nil {
			return nil, fmt.Errorf("%q cannot be sent: %w", k.Name, err)
		}
		for field, names := range k.Lists {
			r.enumerate(field, names())
		}
		records = append(records, r)
	}
	return records, nil
}

func (r *Record) flatten(t reflect.Type, name string, offset uintptr, s tagOptions) error {
	f := Field{Name: name, Form: Whole, Own: s.own, offset: offset, kind: t.Kind(), isTick: t == reflect.TypeFor[sim.Tick]()}
	switch k := t.Kind(); {
	case k == reflect.Struct:
		return r.flattenStruct(t, name, offset, s)
	case k == reflect.Array:
		for i := range t.Len() {
			if err := r.flatten(t.Elem(), name+"["+strconv.Itoa(i)+"]", offset+uintptr(i)*t.Elem().Size(), s); err != nil {
				return err
			}
		}
		return nil
	case k == reflect.String && s.texts:
		f.Form = Text
	case k == reflect.Float32 || k == reflect.Float64:
		f.Form = Real
		f.Step = s.step
		f.interpolation = s.interpolation
		if s.angle {
			f.Form = Angle
			f.Step = angleStep
		}
	case t == reflect.TypeFor[sim.Entity]():
		f.Form = Handle
	case k < reflect.Bool || k > reflect.Uint64:
		return fmt.Errorf("field %s is a %s", name, k)
	case s.noise:
		f.Bits = 8 * int(t.Size())
	}
	r.Fields = append(r.Fields, f)
	return nil
}

func (r *Record) flattenStruct(t reflect.Type, name string, offset uintptr, s tagOptions) error {
	first := len(r.Fields)
	isQuat := t == reflect.TypeFor[geom.Quat]()
	if isQuat && s.step != 0 {
		s.step = quatStep
	}
	if t == reflect.TypeFor[geom.Vec3]() && r.place < 0 {
		r.place = first
	}
	for field := range t.Fields() {
		tag := field.Tag.Get("net")
		path := strings.TrimPrefix(name+"."+field.Name, ".")
		if tag == "-" {
			continue
		}
		inner, err := s.with(tag)
		if err != nil {
			return fmt.Errorf("field %s: %w", path, err)
		}
		if err := r.flatten(field.Type, path, offset+field.Offset, inner); err != nil {
			return err
		}
	}
	if isQuat && s.interpolation == interpolateLinear {
		r.Fields[first].interpolation = interpolateSlerp
	}
	return nil
}

func (s tagOptions) with(tag string) (tagOptions, error) {
	for word := range strings.FieldsFuncSeq(tag, func(r rune) bool { return r == ',' }) {
		switch step, err := strconv.ParseFloat(word, 64); {
		case word == "own":
			s.own = true
		case word == "noise":
			s.noise = true
		case word == "steps":
			s.interpolation = interpolateNone
		case word == "angle":
			s.angle = true
			s.interpolation = interpolateLinear
		case err == nil && step > 0:
			s.step = step
			s.angle = false
			s.interpolation = interpolateLinear
		default:
			return s, fmt.Errorf(`the tag net:%q must be "-", "own", "angle", "steps", "noise", or a step above zero`, tag)
		}
	}
	return s, nil
}

// prepare checks a schema, which may have been read from a file, and works out what follows from it.
func (s *Schema) prepare() error {
	for _, records := range [...][]Record{s.Components, s.Events} {
		if len(records) > maxRecords {
			return fmt.Errorf("%d kinds of component or event are more than the limit of %d", len(records), maxRecords)
		}
		for i := range records {
			if err := records[i].prepare(); err != nil {
				return fmt.Errorf("%q %w", records[i].Name, err)
			}
		}
	}
	return nil
}

func (r *Record) prepare() error {
	if len(r.Fields) > maxFields {
		return fmt.Errorf("has %d fields, and the limit is %d", len(r.Fields), maxFields)
	}
	r.public, r.all = nil, nil
	for i := range r.Fields {
		f := &r.Fields[i]
		r.all = append(r.all, i)
		if !f.Own {
			r.public = append(r.public, i)
		}
		switch {
		case f.Bits < 0 || f.Bits > 64:
			return fmt.Errorf("has a field %q of %d bits", f.Name, f.Bits)
		case f.Form == Angle:
			f.Step = angleStep
			f.order = 3
		case f.Form == Real && f.Step > 0: // a delta is likely to be about 0.25
			f.order = int(math.Max(1, math.Min(12, math.Log2(0.5/f.Step))))
		case f.Step != 0, f.Form != Real && f.Form != Whole && f.Form != Handle && f.Form != Text:
			return fmt.Errorf("has a field %q of no known form", f.Name)
		}
	}
	return nil
}

// visibleFields returns the indices of a row's fields: all of them for the entity's owner, and otherwise the public
// ones.
func (r *Record) visibleFields(own bool) []int {
	if own {
		return r.all
	}
	return r.public
}
