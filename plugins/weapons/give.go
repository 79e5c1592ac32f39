package weapons

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// maxGift is the most health, or the most rounds, that give takes as an amount.
const maxGift = 1_000_000

// give returns the console's cheat for weapons, ammunition and health.
func (sys *system) give() plugins.Command {
	return plugins.Command{
		Name: "give", Args: "all|health|ammo|WEAPON [AMOUNT]", About: "refills, or arms you", Cheat: true,
		Complete: func(before []string) []string {
			if len(before) > 0 {
				return nil
			}
			return sys.gifts()
		},
		Run: sys.runGive,
	}
}

func (sys *system) gifts() []string { return append([]string{"all", "health", "ammo"}, sys.names()...) }

func (sys *system) runGive(call plugins.CommandCall) error {
	w := call.World
	inv := sys.inventories.Get(w, call.Player)
	if inv == nil || !sim.Living(w, call.Player) {
		return errors.New("only a living player can be given anything")
	}
	amount, err := giftAmount(call.Args[1:])
	if err != nil {
		return err
	}
	gift := strings.ToLower(call.Args[0])
	drawn := slices.IndexFunc(sys.names(), func(name string) bool { return strings.EqualFold(name, gift) })
	if drawn < 0 && !slices.Contains(sys.gifts(), gift) {
		return fmt.Errorf("there is no %q to give (choose from %s)", call.Args[0], strings.Join(sys.gifts(), ", "))
	}
	if gift == "all" || gift == "health" {
		w.Heal(call.Player, float32(amount))
		fmt.Fprintf(call.Out, "health\t%.0f\n", sim.Healths.Get(w, call.Player).Now)
	}
	carried := len(sys.carried(w.ModeRules().Versus))
	for i, weapon := range sys.weapons {
		if i == drawn || i < carried && (gift == "all" || gift == "ammo") {
			inv.Lacks[i] = false
			ammo := &inv.Ammo[i]
			loaded := min(amount, weapon.Magazine-ammo.Loaded)
			ammo.Loaded += loaded
			ammo.Spare = min(ammo.Spare+amount-loaded, weapon.Reserve)
			fmt.Fprintf(call.Out, "%s\t%d + %d\n", weapon.Name, ammo.Loaded, ammo.Spare)
		}
	}
	if drawn >= 0 && drawn != inv.InHand {
		inv.InHand = drawn
		inv.begin(w.Tick(), drawing, drawSeconds)
	}
	return nil
}

// giftAmount reads the optional amount. Without one, it returns enough to fill anything.
func giftAmount(args []string) (int, error) {
	if len(args) == 0 {
		return maxGift, nil
	}
	amount, err := strconv.Atoi(args[0])
	if err != nil || amount < 1 || amount > maxGift {
		return 0, errors.New("the amount must be a whole number from 1 to a million")
	}
	return amount, nil
}
