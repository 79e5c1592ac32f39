package host

import (
	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// noop is the no-op implementation of each built-in facade.
type noop struct{}

func (noop) AddWeapon(plugins.Weapon) error                         { return nil }
func (noop) Supply(*sim.World, sim.Entity, int) bool                { return false }
func (noop) Arm(*sim.World, sim.Entity, ...string) error            { return nil }
func (noop) Launcher(plugins.Grenade) plugins.Shoot                 { return nil }
func (noop) AddEnemy(plugins.EnemyKind) error                       { return nil }
func (noop) EnemyKinds() []plugins.EnemyKind                        { return nil }
func (noop) Order(*sim.World, sim.Entity, plugins.Orders)           {}
func (noop) SpawnEnemy(*sim.World, string, sim.Place) sim.Entity    { return 0 }
func (noop) Status(sim.State, sim.Entity) plugins.EnemyStatus       { return plugins.EnemyStatus{} }
func (noop) OrderAttack(*sim.World, sim.Entity, string) error       { return nil }
func (noop) AddAttack(plugins.Attack) error                         { return nil }
func (noop) Attacks() []plugins.Attack                              { return nil }
func (noop) StartAttack(*sim.World, plugins.AttackOrder) bool       { return false }
func (noop) SpawnPane(*sim.World, plugins.Pane) (sim.Entity, error) { return 0, nil }
func (noop) Finish(_ string, plain scene.Finish) scene.Finish       { return plain }
func (noop) Mirror(*plugins.Frame, plugins.Pane)                    {}
func (noop) AddSound(plugins.Sound) error                           { return nil }
func (noop) Loop(plugins.Voice)                                     {}
func (noop) Play(plugins.Voice)                                     {}
func (noop) Head() plugins.Head                                     { return plugins.Head{} }
func (noop) OfferCalibration()                                      {}
func (noop) AddGesture(plugins.Gesture) error                       { return nil }
func (noop) SetDetector(facetrack.Detector) error                   { return nil }

func (noop) AddPoseSource(string, func() (facetrack.PoseSource, error)) error { return nil }

// fallbacks returns the facades that are used where no plugin provides them.
func fallbacks() []plugins.Offer {
	return []plugins.Offer{
		plugins.Provide[plugins.Weapons](noop{}), plugins.Provide[plugins.Enemies](noop{}), plugins.Provide[plugins.Destructibles](noop{}),
		plugins.Provide[plugins.Materials](noop{}), plugins.Provide[plugins.Audio](noop{}), plugins.Provide[plugins.HeadTracking](noop{}),
		plugins.Provide[plugins.Grenades](noop{}), plugins.Provide[plugins.Attacks](noop{}), plugins.Provide[plugins.EnemyAI](noop{}),
		plugins.Provide[plugins.Loadouts](noop{}),
	}
}
