package host

import (
	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// nothing stands in for each built-in facade.
type nothing struct{}

func (nothing) AddWeapon(plugins.Weapon) error                         { return nil }
func (nothing) Supply(*sim.World, sim.Entity, int) bool                { return false }
func (nothing) Launcher(plugins.Grenade) plugins.Shoot                 { return nil }
func (nothing) AddEnemy(plugins.EnemyKind) error                       { return nil }
func (nothing) EnemyKinds() []plugins.EnemyKind                        { return nil }
func (nothing) Order(*sim.World, sim.Entity, plugins.Orders)           {}
func (nothing) SpawnEnemy(*sim.World, string, sim.Place) sim.Entity    { return 0 }
func (nothing) SpawnPane(*sim.World, plugins.Pane) (sim.Entity, error) { return 0, nil }
func (nothing) Finish(_ string, plain scene.Finish) scene.Finish       { return plain }
func (nothing) Mirror(*plugins.Frame, plugins.Pane)                    {}
func (nothing) AddSound(plugins.Sound) error                           { return nil }
func (nothing) Loop(plugins.Voice)                                     {}
func (nothing) Play(plugins.Voice)                                     {}
func (nothing) Head() plugins.Head                                     { return plugins.Head{} }
func (nothing) OfferCalibration()                                      {}
func (nothing) AddGesture(plugins.Gesture) error                       { return nil }
func (nothing) SetDetector(facetrack.Detector) error                   { return nil }

func (nothing) AddPoseSource(string, func() (facetrack.PoseSource, error)) error { return nil }

func standIns() []plugins.Offer {
	return []plugins.Offer{
		plugins.Provide[plugins.Weapons](nothing{}), plugins.Provide[plugins.Enemies](nothing{}), plugins.Provide[plugins.Destructibles](nothing{}),
		plugins.Provide[plugins.Materials](nothing{}), plugins.Provide[plugins.Audio](nothing{}), plugins.Provide[plugins.HeadTracking](nothing{}),
		plugins.Provide[plugins.Grenades](nothing{}),
	}
}
