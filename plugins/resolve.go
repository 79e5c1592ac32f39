package plugins

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

// Offer is a plugin's implementation of a facade.
type Offer struct {
	facade reflect.Type
	value  reflect.Value
}

// Need is a plugin's use of a facade.
type Need struct {
	facade reflect.Type
	into   reflect.Value
}

// Provide offers an implementation of the facade F, which can be any interface.
func Provide[F any](implementation F) Offer {
	return Offer{reflect.TypeFor[F](), reflect.ValueOf(&implementation).Elem()}
}

// Use asks for the facade F, to be put in a variable.
func Use[F any](into *F) Need { return Need{reflect.TypeFor[F](), reflect.ValueOf(into).Elem()} }

// String returns the facade's name.
func (o Offer) String() string { return o.facade.String() }

// String returns the facade's name.
func (n Need) String() string { return n.facade.String() }

// Resolve fills every plugin's needs, and returns the plugins in the order in
// which they run: as listed, except that providers come before their users.
// The host calls it. Its errors name the plugins at fault.
func Resolve(list []Plugin) ([]Plugin, error) {
	r := resolver{list: list, providers: map[reflect.Type]provider{}, done: make([]bool, len(list))}
	for _, offer := range standIns() {
		r.providers[offer.facade] = provider{nobody, offer}
	}
	for i := range list {
		if err := r.enrol(i); err != nil {
			return nil, err
		}
	}
	for i := range list {
		if err := r.visit(i, nil); err != nil {
			return nil, err
		}
	}
	return r.order, nil
}

type resolver struct {
	list, order []Plugin
	providers   map[reflect.Type]provider
	done        []bool
}

type provider struct {
	plugin int // index in the list
	Offer
}

const nobody = -1

var goodName = regexp.MustCompile(`^[a-z][a-z0-9_-]*$`)

func (r *resolver) enrol(i int) error {
	p := r.list[i]
	if !goodName.MatchString(p.Name) {
		return fmt.Errorf("plugin %q needs a name of lower-case letters, digits, - and _", p.Name)
	}
	if slices.ContainsFunc(r.list[:i], func(q Plugin) bool { return q.Name == p.Name }) {
		return fmt.Errorf("two plugins are named %q; list it once, or rename one", p.Name)
	}
	for _, offer := range p.Provides {
		if offer.facade.Kind() != reflect.Interface {
			return fmt.Errorf("plugin %q provides %s, which is not an interface; name the facade, as in Provide[plugins.Audio](x)", p.Name, offer)
		}
		if earlier, ok := r.providers[offer.facade]; ok && earlier.plugin != nobody {
			return fmt.Errorf("plugins %q and %q both provide %s; leave one out", r.list[earlier.plugin].Name, p.Name, offer)
		}
		r.providers[offer.facade] = provider{i, offer}
	}
	return nil
}

// visit orders a plugin after its providers. The path holds the plugins that wait for it.
func (r *resolver) visit(i int, path []string) error {
	if i == nobody || r.done[i] {
		return nil
	}
	p := r.list[i]
	if start := slices.Index(path, p.Name); start >= 0 {
		return fmt.Errorf("plugins use each other in a cycle: %s → %s", strings.Join(path[start:], " → "), p.Name)
	}
	for _, need := range p.Uses {
		source, ok := r.providers[need.facade]
		if !ok {
			return fmt.Errorf("plugin %q uses %s, which no plugin provides", p.Name, need)
		}
		if err := r.visit(source.plugin, append(path, p.Name)); err != nil {
			return err
		}
		need.into.Set(source.value)
	}
	r.done[i], r.order = true, append(r.order, p)
	return nil
}
