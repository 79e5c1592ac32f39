package vehiclesim

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/modelfile"
	"github.com/flinch-game/flinch/assets/tomldoc"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/described"
)

// The files that describe kinds lie in this folder, and this is the newest version of their format.
const (
	Folder      = "vehicles"
	FileVersion = 1
)

// The values that a kind's file may use. Chassis and rounds are in the order of their constants.
var (
	builds         = []string{"coupe", "saloon", "truck", "tank", "fighter"}
	roundNames     = []string{"laser", "shell", "missile"}
	chassisOfBuild = map[string]Chassis{"tank": Tracks, "fighter": Wings}
)

// ReadKinds reads a kind from each TOML file in the folder "vehicles". docs/vehicles.md gives the keys.
func ReadKinds(files fs.FS) ([]Kind, error) {
	return described.Read(files, Folder, FileVersion, readKind)
}

func readKind(d described.File) (Kind, error) {
	d.Require("size")
	k := Kind{
		Name: d.Name, Title: d.String("title", d.Name), Build: d.Choice("build", "saloon", builds),
		Colour: d.Colour("colour", colour.RGBA(0xdfe3e6ff)),
		Size:   d.Vector("size", geom.V(1, 1, 1), 0.5, 20),
		Mass:   d.Number("mass", 1500, 50, 1e6), Health: d.Number("health", 400, 1, 1e6),
	}
	k.Chassis = chassisOfBuild[k.Build]
	usual := k.defaultPoints()
	k.Seat = d.Vector("seat", usual.seat, -20, 20)
	k.Pivot = d.Vector("pivot", usual.pivot, -20, 20)
	k.readRunningGear(d.Table)
	k.readGuns(d.Table, usual.muzzle)
	k.Model, k.Warnings = d.Model()
	d.RejectUnread()
	d.Require("top_speed")
	if err := d.Err(); err != nil {
		return Kind{}, err
	}
	k.buildShape()
	return k, nil
}

// attachPoints are the points on a vehicle that its file may leave out.
type attachPoints struct{ seat, pivot, muzzle geom.Vec3 }

func (k *Kind) defaultPoints() attachPoints {
	switch k.Chassis {
	case Tracks:
		return attachPoints{geom.V(0, 1.6*k.Size.Y, 0), geom.V(0, 0.875*k.Size.Y, 0), geom.V(0, 0, -0.68*k.Size.Z)}
	case Wings:
		return attachPoints{seat: geom.V(0, 0.57*k.Size.Y, -0.23*k.Size.Z)}
	}
	return attachPoints{seat: geom.V(0, k.Size.Y/4, 0)}
}

func (k *Kind) readRunningGear(t *tomldoc.Table) {
	k.TopSpeed = t.Number("top_speed", 1, 1, 300)
	k.Engine = t.Number("engine", 8, 0.5, 100)
	k.Brakes = t.Number("brakes", 10, 0.5, 100)
	k.Grip = t.Number("grip", 1.1, 0.1, 4)
	k.Spring = 2 * math.Pi * t.Number("spring", 1.5, 0.8, 4)
	k.Damping = t.Number("damping", 0.6, 0.1, 2)
	k.Clearance = t.Number("clearance", 0.25, 0.1, 3)
	k.WheelRadius = t.Number("wheel_radius", 0.35, 0.1, 3)
	k.Wheelbase = t.Number("wheelbase", 0.6*k.Size.Z, 0.4*k.Size.Z, k.Size.Z)
	k.Track = t.Number("track", 0.85*k.Size.X, 0.25*k.Size.X, 1.25*k.Size.X)
	if k.Chassis == Wheels {
		k.SteeringLock = t.Number("lock", 35, 5, 60) * geom.Degree
	} else {
		k.Turn = t.Number("turn", 70, 5, 180) * geom.Degree
	}
	if k.Chassis == Wings {
		k.MinSpeed = t.Number("least_speed", k.TopSpeed/3, 0.1*k.TopSpeed, k.TopSpeed)
	}
	for _, key := range t.Unread() {
		if slices.Contains([]string{"lock", "turn", "least_speed"}, key) {
			t.Fail(key, fmt.Errorf("%q does nothing for the build %q", key, k.Build))
		}
	}
}

func (k *Kind) readGuns(t *tomldoc.Table, usualMuzzle geom.Vec3) {
	k.Slew = t.Number("slew", 180, 5, 2000) * geom.Degree
	for _, g := range t.Tables("gun") {
		k.Guns = append(k.Guns, Gun{
			Round:  Round(max(0, slices.Index(roundNames, g.Choice("round", "laser", roundNames)))),
			Muzzle: g.Vector("muzzle", usualMuzzle, -20, 20),
			Damage: g.Number("damage", 0, 0, 1e6), Radius: g.Number("radius", 6, 0.1, 100),
			Speed: g.Number("speed", 100, 5, 1000), Range: g.Number("range", 200, 1, 5000),
			Interval: g.Number("interval", 0.5, 0.02, 60), MaxToPlayer: g.Number("most_to_player", 45, 1, 1e6),
		})
		g.RejectUnread()
		g.Require("damage")
	}
	if len(k.Guns) > 2 {
		t.Fail("gun", errors.New("a vehicle has two guns at most"))
	}
}

// Reload hot-reloads the kinds from their files. Each kind keeps its index, since vehicles refer to it by that.
func (f *Fleet) Reload(changed []string) error {
	if !slices.ContainsFunc(changed, func(name string) bool {
		return strings.HasPrefix(strings.ToLower(name), Folder+"/") || modelfile.Supported(name)
	}) {
		return nil
	}
	kinds, err := ReadKinds(f.content)
	for _, k := range kinds {
		if i := f.Named(k.Name); i >= 0 {
			f.Kinds[i] = k
			f.Revision++
		} else {
			err = cmp.Or(err, fmt.Errorf("vehicle %q is new: restart the game to drive it", k.Name))
		}
	}
	return err
}
