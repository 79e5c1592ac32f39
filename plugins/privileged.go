package plugins

import (
	"reflect"

	"github.com/flinch-game/flinch/internal/base/privileged"
)

// This file holds the operations that the host can reach, through privileged.Of, and plugins cannot. None of it is API.
type (
	offerAccess = privileged.Access[privilegedOffer]
	needAccess  = privileged.Access[privilegedNeed]
)

// These assertions check each privileged.Access at compile time, since all its users are in other packages.
var (
	_ func(Offer) privilegedOffer = privileged.Of
	_ func(Need) privilegedNeed   = privileged.Of
)

type privilegedOffer struct{ Owner Offer }

// Facade returns the type that is offered.
func (p privilegedOffer) Facade() reflect.Type { return p.Owner.value.Type() }

type privilegedNeed struct{ Owner Need }

// Facade returns the type that is needed.
func (p privilegedNeed) Facade() reflect.Type { return p.Owner.into.Type() }

// Fill puts an offer of that type in the plugin's variable.
func (p privilegedNeed) Fill(with Offer) { p.Owner.into.Set(with.value) }
