package bot_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/sim"
)

// yardWith returns a walled yard that is 40 m square, with more entities and boxes.
func yardWith(t *testing.T, entities, boxes string) venue {
	t.Helper()
	return venueFrom(t, `
box = [
	{at = [0, -1, 0], size = [42, 1, 42]},
	{at = [0, 0, -20], size = [42, 4, 1]}, {at = [0, 0, 20], size = [42, 4, 1]},
	{at = [-20, 0, 0], size = [1, 4, 42]}, {at = [20, 0, 0], size = [1, 4, 42]},
	`+boxes+`
]
entity = [{class = "player", at = [0, 0, 15]}, `+entities+`]`)
}

func (g *game) put(player sim.Entity, at geom.Vec3) {
	sim.Places.Set(g.World, player, sim.Place{At: at})
	g.Command(player, sim.Command{})
}

func TestBotsHaveDistinctNamesThatAreReusedOnceFree(t *testing.T) {
	g := yardWith(t, "", "").host(t, "deathmatch", sim.Normal, 1)
	person := g.Join()
	var names []string
	for range 20 {
		player, name := g.squad.Add()
		if slices.Contains(names, name) || !strings.HasPrefix(name, "Bot ") {
			t.Errorf("after %v came %q", names, name)
		}
		names = append(names, name)
		g.bots = append(g.bots, player)
	}
	for _, player := range append(g.bots[1:], person) { // Some are waiting for a route.
		g.step()
		g.squad.Remove(player)
	}
	if _, name := g.squad.Add(); name != names[1] || sim.Players.Count(g) != 3 || !g.Exists(person) {
		t.Errorf("the next is %q, of %d players", name, sim.Players.Count(g))
	}
	g.play(1, nil)
}

func TestEliminatedBotsStayDeadAndSoDoThoseThatJoinLate(t *testing.T) {
	v := yardWith(t, "", "")
	v.rules.AddMode(sim.ModeRules{Name: "last", Versus: true, Eliminated: func(s *sim.Snapshot, _ sim.Entity) bool { return s.Tick() > 0 }})
	g := v.host(t, "last", sim.Normal, 1).withBots(2)
	g.step()
	g.Hurt(sim.Hit{Target: g.bots[0], Damage: 1000})
	g.withBots(1)
	for range 2 * match.RespawnAfter {
		g.step()
	}
	for i, want := range []bool{false, true, false} {
		if sim.Living(g, g.bots[i]) != want {
			t.Errorf("bot %d has the health %v", i, sim.Healths.Get(g, g.bots[i]))
		}
	}
}

func TestADeadBotRespawnsAfterAsLongAsAPerson(t *testing.T) {
	g := yardWith(t, "", "").host(t, "deathmatch", sim.Normal, 1).withBots(1)
	g.Hurt(sim.Hit{Target: g.bots[0], Damage: 1000})
	for range match.RespawnAfter {
		g.step()
	}
	if sim.Living(g, g.bots[0]) {
		t.Error("it came back early")
	}
	g.step()
	if !sim.Living(g, g.bots[0]) {
		t.Error("it is still dead")
	}
}

func TestBotsHoldTheirFireAmongAllies(t *testing.T) {
	on := yardWith(t, "", "")
	on.rules.AddMode(sim.ModeRules{
		Name: "together", Versus: true, FriendlyFire: true, Teams: twoTeams,
		Assign: func(*sim.World, sim.Entity) sim.Team { return 1 },
	})
	g := on.host(t, "together", sim.Hard, 1).withBots(4)
	g.play(10, nil)
	for _, player := range g.bots {
		if shots := g.score(player).Shots; shots > 0 {
			t.Errorf("one fired %d shots", shots)
		}
	}
}

func TestABotTurnsOnWhoeverHurtsIt(t *testing.T) {
	firstVictim := func(provoke bool) (victim string) {
		g := yardWith(t, "", "").host(t, "deathmatch", sim.Hard, 1).withBots(1)
		self, ahead, behind := g.bots[0], g.Join(), g.Join()
		g.put(self, geom.Vec3{})
		g.put(ahead, geom.V(0, 0, -9))
		g.put(behind, geom.V(0, 0, 12))
		g.Protect(ahead, sim.Ticks(10))
		if provoke {
			g.Emit(sim.Hit{Target: self, By: behind, From: g.at(behind).Raised(sim.EyeHeight)})
		}
		g.play(4, func() {
			for _, bolt := range sim.Bolts.All(g) {
				if bolt.Target == behind {
					victim = "behind"
				} else if bolt.Target == ahead && victim == "" {
					victim = "ahead"
				}
			}
		})
		return victim
	}
	if calm, provoked := firstVictim(false), firstVictim(true); calm != "ahead" || provoked != "behind" {
		t.Errorf("it fired at the player %q, and once hurt at the one %q", calm, provoked)
	}
}

func TestAHurtBotFetchesHealth(t *testing.T) {
	g := yardWith(t, `{class = "health", at = [0, 0, 0]}`, `{at = [0, 0, 5], size = [10, 3, 1]}`).host(t, "deathmatch", sim.Normal, 1).withBots(1)
	g.put(g.bots[0], geom.V(0, 0, 12))
	health := func() *sim.Health { return sim.Healths.Get(g, g.bots[0]) }
	health().Now = 20
	g.play(6, nil)
	if health().Now < 60 {
		t.Errorf("it has %v health, at %v", health().Now, g.at(g.bots[0]))
	}
}

func TestABotDrawsTheWeaponThatSuitsTheRange(t *testing.T) {
	for distance, want := range map[float32]string{2.5: "shotgun", 14: "pulser"} {
		g := yardWith(t, "", "").host(t, "deathmatch", sim.Easy, 1).withBots(1)
		person := g.Join()
		g.Protect(person, sim.Ticks(10))
		var last string
		g.play(5, func() {
			sim.Places.Get(g, g.bots[0]).At = geom.Vec3{}
			g.put(person, geom.V(0, 0, -distance))
			for _, event := range g.events {
				if fire, ok := event.(sim.Fire); ok {
					last = fire.Weapon
				}
			}
		})
		if last != want {
			t.Errorf("from %v m it fires the %q", distance, last)
		}
	}
}

func TestABotFiresAtAnOpponentWhoIsInAVehicle(t *testing.T) {
	for _, class := range []string{"coupe", "tank"} {
		g := yardWith(t, `{class = "`+class+`", at = [0, 0, -8]}`, "").host(t, "deathmatch", sim.Normal, 1).withBots(1)
		person := g.Join()
		g.put(person, geom.V(2.4, 0, -8))
		g.put(g.bots[0], geom.V(-15, 0, 15))
		g.play(0.3, nil)
		g.Command(person, sim.Command{Buttons: sim.Use})
		g.play(1, nil)
		vehicle := sim.VehicleOf(g, person)
		if vehicle == 0 {
			t.Fatalf("the person is not in the %s", class)
		}
		hits := 0
		g.play(15, func() {
			for _, event := range g.events {
				if hit, ok := event.(sim.Hit); ok && hit.Target == vehicle {
					hits++
				}
			}
		})
		if hits == 0 {
			t.Errorf("it never hit the %s, in %d shots", class, g.score(g.bots[0]).Shots)
		}
	}
}

// beginner returns the commands of a person who turns slowly, aims badly, keeps the first gun and never dodges.
func beginner(g *game, self sim.Entity, fire sim.Buttons) func() {
	const turnSpeed, aimError = 2.5 * sim.TickSeconds, 2.5 * geom.Degree
	rng := rand.New(rand.NewPCG(1, 2))
	var yawError, pitchError float32
	var deadFor sim.Tick
	return func() {
		deadFor++
		if sim.Living(g, self) {
			deadFor = 0
		} else if deadFor > match.RespawnAfter {
			g.Respawn(self)
		}
		if g.Tick()%20 == 0 {
			yawError = aimError * float32(rng.NormFloat64())
			pitchError = aimError * float32(rng.NormFloat64()) / 2
		}
		eye := sim.Figures.Get(g, self).Eye()
		place := sim.Places.Get(g, self)
		target := sim.Figures.Get(g, g.bots[0]).Heart()
		yaw, pitch := target.Sub(eye).Angles()
		off := geom.WrapAngle(yaw + yawError - place.Yaw)
		command := sim.Command{Yaw: place.Yaw + geom.Approach(0, 0.2*off, turnSpeed), Pitch: geom.Lerp(place.Pitch, pitch+pitchError, 0.2)}
		if target.Dist(eye) > 12 {
			command.Forward = sim.AxisOf(1)
		}
		if geom.Abs(off) < 2*aimError && sim.Living(g, g.bots[0]) {
			command.Buttons = fire
		}
		g.Command(self, command)
	}
}

func TestABeginnerGetsKillsAndSkillFollowsTheDifficulty(t *testing.T) {
	on := yardWith(t, "", "")
	var person, bot [3]sim.Score
	for i, difficulty := range []sim.Difficulty{sim.Easy, sim.Normal, sim.Hard} {
		g := on.host(t, "deathmatch", difficulty, 1).withBots(1)
		self := g.Join()
		g.play(240, beginner(g, self, on.rules.Button("fire")))
		person[i] = g.score(self)
		bot[i] = g.score(g.bots[0])
		t.Logf("after %.0f s: the person %+v\nthe bot %+v", g.Tick().Seconds(), person[i], bot[i])
	}
	if person[0].Kills <= bot[0].Kills {
		t.Error("the beginner does not beat an easy bot")
	}
	if 3*person[1].Kills < bot[1].Kills || bot[1].Kills < 3 || bot[1].Dodges < 10 {
		t.Error("a normal bot is no fair match for the beginner")
	}
	if person[2].Kills*bot[1].Kills >= person[1].Kills*bot[2].Kills {
		t.Error("a hard bot is no harder")
	}
}

func TestInCoOpBotsKeepNearAPersonAndStartNoFight(t *testing.T) {
	g := venueOf(t, "city").host(t, "coop", sim.Normal, 1)
	person := g.Join()
	g.withBots(4)
	enemies := sim.Enemies.Count(g)
	g.play(30, nil)
	g.put(person, g.at(person).Add(geom.V(-25, 0, 0)))
	g.Protect(person, sim.Ticks(60))
	g.play(8, nil)
	for _, player := range g.bots {
		if gap := g.at(player).Dist(g.at(person)); gap > 10 || sim.VehicleOf(g, player) != 0 {
			t.Errorf("one is %.0f m away, in vehicle %v", gap, sim.VehicleOf(g, player))
		}
	}
	if left := sim.Enemies.Count(g); left < enemies-3 {
		t.Errorf("they left %d enemies of %d", left, enemies)
	}
}

func TestWithNoPersonTheBotsClearTheMapAfterAWait(t *testing.T) {
	g := venueOf(t, "plaza").host(t, "coop", sim.Normal, 1).withBots(3)
	start := g.at(g.bots[0])
	g.play(15, nil)
	if gone := g.at(g.bots[0]).Dist(start); gone > 10 {
		t.Errorf("the first has gone %.0f m without waiting", gone)
	}
	g.play(200, nil)
	if g.Match().Outcome != sim.Won {
		t.Errorf("%d enemies are left", sim.Enemies.Count(g))
	}
}
