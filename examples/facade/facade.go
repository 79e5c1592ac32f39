// Package facade is an example: a plugin that offers a facade of its own, and another that uses it.
// They could be in two modules, which need share only the interface.
package facade

import (
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// Purse is the facade.
type Purse interface {
	Pay(w *sim.World, player sim.Entity, coins int)
	Coins(s sim.State, player sim.Entity) int
}

type bank struct{ coins sim.Component[int] }

func (b *bank) Pay(w *sim.World, player sim.Entity, coins int) {
	b.coins.Set(w, player, b.Coins(w, player)+coins)
}

func (b *bank) Coins(s sim.State, player sim.Entity) int {
	if coins := b.coins.Get(s, player); coins != nil {
		return *coins
	}
	return 0
}

// Bank provides the purse.
func Bank() plugins.Plugin {
	b := &bank{}
	return plugins.Plugin{
		Name: "bank", New: Bank, About: "keeps each player's coins",
		Provides: []plugins.Offer{plugins.Provide[Purse](b)},
		Simulate: func(r *sim.Rules) error {
			b.coins = sim.Register[int](r, "bank.coins")
			return nil
		},
	}
}

// Bounty uses it: a kill earns ten coins, and thirty buy back full health.
func Bounty() plugins.Plugin {
	const reward, price = 10, 30
	var purse Purse
	return plugins.Plugin{
		Name: "bounty", New: Bounty, About: "pays for kills, and heals for coins",
		Uses: []plugins.Need{plugins.Use(&purse)},
		Simulate: func(r *sim.Rules) error {
			sim.On(r, func(w *sim.World, kill sim.Kill) {
				purse.Pay(w, kill.By, reward)
				if purse.Coins(w, kill.By) >= price && w.Heal(kill.By, 100) {
					purse.Pay(w, kill.By, -price)
				}
			})
			return nil
		},
	}
}
