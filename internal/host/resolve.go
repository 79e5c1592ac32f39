package host

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/plugins"
)

// Resolve fills every plugin's needs, and returns the plugins in the order in
// which they run: as listed, except that providers come before their users.
// Its errors name the plugins at fault.
func Resolve(list []plugins.Plugin) ([]plugins.Plugin, error) {
	r := resolver{list: list, providers: map[reflect.Type]provider{}, done: make([]bool, len(list))}
	for _, offer := range fallbacks() {
		r.providers[privileged.Of(offer).Facade()] = provider{noPlugin, offer}
	}
	for i := range list {
		if err := r.register(i); err != nil {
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
	list, order []plugins.Plugin
	providers   map[reflect.Type]provider
	done        []bool
}

type provider struct {
	plugin int // index in the list
	offer  plugins.Offer
}

// noPlugin is the provider of a fallback.
const noPlugin = -1

var validName = regexp.MustCompile(`^[a-z][a-z0-9_-]*$`)

// register checks a plugin's name, and records the facades that it provides.
func (r *resolver) register(i int) error {
	p := r.list[i]
	if !validName.MatchString(p.Name) {
		return fmt.Errorf("plugin %q needs a name of lower-case letters, digits, - and _", p.Name)
	}
	if slices.ContainsFunc(r.list[:i], func(q plugins.Plugin) bool { return q.Name == p.Name }) {
		return fmt.Errorf("two plugins are named %q; list it once, or rename one", p.Name)
	}
	for _, offer := range p.Provides {
		facade := privileged.Of(offer).Facade()
		if facade.Kind() != reflect.Interface {
			return fmt.Errorf("plugin %q provides %s, which is not an interface; name the facade, as in Provide[plugins.Audio](x)", p.Name, offer)
		}
		if earlier, ok := r.providers[facade]; ok && earlier.plugin != noPlugin {
			return fmt.Errorf("plugins %q and %q both provide %s; leave one out", r.list[earlier.plugin].Name, p.Name, offer)
		}
		r.providers[facade] = provider{i, offer}
	}
	return nil
}

// visit is a step of a depth-first topological sort, which puts a plugin after its providers. The path holds the
// plugins that wait for this one.
func (r *resolver) visit(i int, path []string) error {
	if i == noPlugin || r.done[i] {
		return nil
	}
	p := r.list[i]
	if start := slices.Index(path, p.Name); start >= 0 {
		return fmt.Errorf("plugins use each other in a cycle: %s → %s", strings.Join(path[start:], " → "), p.Name)
	}
	for _, need := range p.Uses {
		source, ok := r.providers[privileged.Of(need).Facade()]
		if !ok {
			return fmt.Errorf("plugin %q uses %s, which no plugin provides", p.Name, need)
		}
		if err := r.visit(source.plugin, append(path, p.Name)); err != nil {
			return err
		}
		privileged.Of(need).Fill(source.offer)
	}
	r.done[i] = true
	r.order = append(r.order, p)
	return nil
}
