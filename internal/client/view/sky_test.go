package view

import (
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/gfx/bake"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/scene"
)

func skyAt(hour float32) *scene.Sky {
	sky := &scene.Sky{}
	setSky(sky, &maps.Map{Hour: hour}, 0)
	return sky
}

// skyChange is the most by which any of the light differs, also that on a wall facing any way.
func skyChange(a, b *scene.Sky) float32 {
	return max(
		a.Sun.Scale(a.Sunlight.Len()).Dist(b.Sun.Scale(b.Sunlight.Len())), a.Sun.Scale(a.Glow.Len()).Dist(b.Sun.Scale(b.Glow.Len())),
		a.Sunlight.Dist(b.Sunlight), a.Zenith.Dist(b.Zenith), a.Horizon.Dist(b.Horizon), a.Skylight.Dist(b.Skylight),
		a.Groundlight.Dist(b.Groundlight), geom.Abs(a.Night-b.Night), geom.Abs(a.Lamps-b.Lamps))
}

func TestTheLightNeverJumpsOverADay(t *testing.T) {
	const steps = 24 * 60 * 10
	for i := range steps {
		hour, next := 24*float32(i)/steps, 24*float32((i+1)%steps)/steps
		if change := skyChange(skyAt(hour), skyAt(next)); !(change < 0.02) {
			t.Fatalf("at hour %g the light changes by %g in six seconds", hour, change)
		}
	}
}

func TestTheSunRisesTowardXStandsTowardZAndGivesWayToTheMoon(t *testing.T) {
	for hour, want := range map[float32]geom.Vec3{6: geom.V(1, 0, 0), 12: geom.V(0, 0.766, 0.643), 18: geom.V(-1, 0, 0)} {
		if got := skyAt(hour).Sun; got.Dist(want) > 0.01 {
			t.Errorf("at hour %g the sun is toward %v", hour, got)
		}
	}
	for hour := float32(0); hour <= 24; hour += 0.05 {
		if sky := skyAt(hour); geom.Abs(sky.Sun.Len()-1) > 1e-3 || sky.Sun.Y < -0.03 && sky.Sunlight.Len() > 0 {
			t.Errorf("at hour %g, %v shines from %v", hour, sky.Sunlight, sky.Sun)
		}
	}
}

func TestNightIsDarkerThanDayAndLampsCountForMore(t *testing.T) {
	day, night := skyAt(12), skyAt(0)
	if night.Sunlight.Len() > day.Sunlight.Len()/5 || night.Skylight.Len() > day.Skylight.Len()/5 || night.Lamps <= day.Lamps || night.Night != 1 || day.Night != 0 {
		t.Errorf("day is %+v, and night %+v", day, night)
	}
}

func TestADayPassesInItsLengthOrNotAtAll(t *testing.T) {
	for _, c := range []struct{ length, seconds, hour float32 }{{0, 500, 9}, {2, 30, 15}, {2, 120, 9}, {2, 12090, 3}} {
		var sky scene.Sky
		setSky(&sky, &maps.Map{Hour: 9, DayLength: c.length}, c.seconds)
		if !(skyChange(&sky, skyAt(c.hour)) < 0.01) {
			t.Errorf("%+v gave %+v", c, sky)
		}
	}
}

func TestExposureRisesIndoorsAndStaysInBounds(t *testing.T) {
	m, err := maps.Parse("m.toml", []byte(`entity = [{class = "player", at = [0, 0, 0]}]
		box = [
			{at = [0, -1, 0], size = [48, 1, 16]},
			{at = [-15, 3, 0], size = [18, 0.5, 16]},
			{at = [-15, 0, -7.5], size = [18, 3, 1], copies = 2, step = [0, 0, 15]},
			{at = [20, 3, 0], size = [4, 0.1, 4], material = "lamp"},
		]`))
	if err != nil {
		t.Fatal(err)
	}
	grid := &bake.Map(m).LightGrid
	room := geom.V(-15, 1.6, 0)
	street := geom.V(6, 1.6, 0)
	inside := exposureFor(skyAt(12), grid, room, room)
	lookingOut := exposureFor(skyAt(12), grid, room, street)
	outside := exposureFor(skyAt(12), grid, street, street)
	if inside < 1.5*outside || lookingOut >= inside || lookingOut <= outside || outside > 1.1 {
		t.Errorf("%g inside, %g looking out and %g outside", inside, lookingOut, outside)
	}
	for hour := float32(0); hour <= 24; hour += 0.5 {
		for _, eye := range []geom.Vec3{room, street, geom.V(20, 2, 0), geom.V(0, -0.5, 0), geom.V(-1e6, 1e6, 1e6)} {
			if e := exposureFor(skyAt(hour), grid, eye, eye); !(e >= 0.85 && e <= 2.6) {
				t.Errorf("at hour %g and %v it is %g", hour, eye, e)
			}
		}
	}
}
