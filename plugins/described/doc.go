// Package described reads folders of TOML files that each describe one thing, as the weapons, enemies
// and vehicles of a mod do. [Read] serves any such folder of a plugin's own, with errors that name
// the file and the line. [Weapons] and [EnemyKinds] read the two kinds of file that the facades take.
package described
