package scripts

import (
	"cmp"
	"strings"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/described"
	"github.com/flinch-game/flinch/sim"
)

func enemyBindings() []binding {
	return []binding{
		bind(about{name: "enemy_kind", when: loading, declares: true, required: 1,
			doc: "Adds a kind of enemy, as an enemy's file does. Maps can place it by its name. Declare its `attacks` first.",
		}, declareEnemyKind, enemyKindArgs{EnemyKind: plugins.EnemyKind{
			Build: "plain", Health: 100, Speed: 3.5, Stature: 1.15, Sight: 30, Hearing: 16, Voice: 30,
			Range: 20, WindUp: 0.7, Rest: 1.3, BoltSpeed: 17, Damage: 14,
		}}),
		bind(about{name: "spawn_enemy", when: simulating, required: 2, steps: 2000,
			doc: "Returns a new enemy of any kind, with its feet at a point.",
		}, spawnEnemy),
		bind(about{name: "order", when: simulating, required: 1, steps: 100,
			doc: "Replaces an enemy's orders: to fight a `target`, to `stay`, to hold its fire, or to walk `to` a point. `haste` scales the pace of its attacks. With no orders, it decides for itself again.",
		}, func(m *mod, a orderArgs) (none, error) {
			m.enemies.Order(m.world, a.Enemy, a.Orders)
			return nil, nil
		}),
		bind(about{name: "order_attack", when: simulating, required: 2, steps: 100,
			doc: "Has an enemy use any attack once, as soon as it has its turn. An empty name withdraws that order.",
		}, func(m *mod, a orderAttackArgs) (none, error) {
			if !m.world.Exists(a.Enemy) {
				return nil, nil
			}
			return nil, m.enemyAI.OrderAttack(m.world, a.Enemy, a.Attack)
		}),
		bind(about{name: "enemy_status", when: reading, required: 1,
			doc: "Returns what an enemy knows and is doing. A player's machine may know only `kind` and `winding_up`.",
		}, func(m *mod, a struct{ Enemy sim.Entity }) (plugins.EnemyStatus, error) {
			return m.enemyAI.Status(m.state, a.Enemy), nil
		}),
	}
}

type (
	enemyKindArgs struct {
		plugins.EnemyKind
		Turn, Clips struct{} `script:"-"` // They belong to a model, which only a file can give.
	}
	spawnEnemyArgs struct {
		Kind string
		At   geom.Vec3
		Yaw  float32
	}
	orderArgs struct {
		Enemy sim.Entity
		plugins.Orders
	}
	orderAttackArgs struct {
		Enemy  sim.Entity
		Attack string
	}
)

func declareEnemyKind(m *mod, a enemyKindArgs) (none, error) {
	m.addToRules(func(*sim.Rules) error { return m.enemies.AddEnemy(a.EnemyKind) })
	return nil, cmp.Or(checkName(a.Name), checkEnemyKind(a.EnemyKind))
}

// checkEnemyKind holds a kind to the limits of an enemy's file.
func checkEnemyKind(k plugins.EnemyKind) error {
	return cmp.Or(
		checkBounds("health", k.Health, 1, maxDamage),
		checkBounds("speed", k.Speed, 0, 20),
		checkBounds("stature", k.Stature, 0.5, 2),
		checkBounds("sight", k.Sight, 1, 500),
		checkBounds("hearing", k.Hearing, 0, 500),
		checkBounds("voice", k.Voice, 0, 500),
		checkBounds("range", k.Range, 2, 500),
		checkBounds("wind_up", k.WindUp, 0.2, 10),
		checkBounds("rest", k.Rest, 0.1, 60),
		checkBounds("bolt_speed", k.BoltSpeed, 1, maxBoltSpeed),
		checkBounds("damage", k.Damage, 0, maxDamage),
		checkBounds("volley", k.Volley, 0, maxRowWidth),
		checkBounds("shield", k.Shield, 0, 60),
		checkBounds("first_wave", k.FirstWave, 0, 100),
	)
}

func spawnEnemy(m *mod, a spawnEnemyArgs) (sim.Entity, error) {
	if e := m.enemies.SpawnEnemy(m.world, a.Kind, sim.Place{At: a.At, Yaw: a.Yaw}); e != 0 {
		return m.adopt(e)
	}
	var names []string
	for _, kind := range m.enemies.EnemyKinds() {
		names = append(names, strings.ToLower(kind.Name))
	}
	if names == nil { // The game is without the plugin for enemies.
		return 0, nil
	}
	return 0, described.Unknown("kind of enemy", a.Kind, names)
}
