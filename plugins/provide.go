package plugins

import "reflect"

// Offer is a plugin's implementation of a facade, for [Plugin.Provides]. [Provide] makes one.
type Offer struct {
	offerAccess
	value reflect.Value
}

// Need is a plugin's request for a facade, for [Plugin.Uses]. [Use] makes one.
type Need struct {
	needAccess
	into reflect.Value
}

// Provide offers an implementation of the facade F, which can be any interface.
// Name the interface, as in Provide[plugins.Audio](mine). Only one plugin may provide each facade.
func Provide[F any](implementation F) Offer {
	return Offer{value: reflect.ValueOf(&implementation).Elem()}
}

// Use asks for the facade F. The host stores its implementation in the variable before the plugin's Simulate runs.
// It stores a stand-in there later, if the provider is switched off, so keep the variable and not a copy of it.
func Use[F any](into *F) Need { return Need{into: reflect.ValueOf(into).Elem()} }

// String returns the facade's name, such as "plugins.Audio".
func (o Offer) String() string { return o.value.Type().String() }

// String returns the facade's name, such as "plugins.Audio".
func (n Need) String() string { return n.into.Type().String() }
