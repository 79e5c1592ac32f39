package plugins

import (
	"reflect"

	"github.com/flinch-game/flinch/internal/base/backstage"
)

// This file holds the operations that the host can reach, through backstage.Of, and plugins cannot. None of it is API.
type (
	offerDoor = backstage.Door[offerBackstage]
	needDoor  = backstage.Door[needBackstage]
)

// Each door is checked here, since all its users are in other packages.
var (
	_ func(Offer) offerBackstage = backstage.Of
	_ func(Need) needBackstage   = backstage.Of
)

type offerBackstage struct{ Owner Offer }

// Facade returns the type that is offered.
func (b offerBackstage) Facade() reflect.Type { return b.Owner.value.Type() }

type needBackstage struct{ Owner Need }

// Facade returns the type that is needed.
func (b needBackstage) Facade() reflect.Type { return b.Owner.into.Type() }

// Fill puts an offer of that type in the plugin's variable.
func (b needBackstage) Fill(with Offer) { b.Owner.into.Set(with.value) }
