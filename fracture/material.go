package fracture

// Material is how something cracks under an impact of energy 1, which is a rifle bullet's.
type Material struct {
	Name string

	Cracks int     // how many cracks leave the hit
	Ring   float64 // the radius of the first ring of sites
	Growth float64 // how many times larger each ring is than the one within it
	Reach  float64 // the radius of the last ring; the cells beyond run to the frame
	Grain  float64 // the widest gap between two rings, and between two cracks before one forks
	Wander float64 // 0 to 1: how far a crack strays to find weakness
	Jitter float64 // 0 to 1: how ragged the rings are

	Hole  float64 // the radius within which cells are knocked out
	Loose float64 // the chance that a cell within three times that is shaken out too
}

// Materials returns the built-in materials: window, tempered, mirror and tile.
func Materials() []Material {
	const endless = 1e6
	return []Material{
		{Name: "window", Cracks: 17, Ring: 0.035, Growth: 1.85, Reach: 0.45, Grain: endless, Wander: 0.5, Jitter: 0.2, Hole: 0.13, Loose: 0.3},
		{Name: "tempered", Cracks: 7, Ring: 0.02, Growth: 2, Reach: endless, Grain: 0.045, Wander: 0.4, Jitter: 0.9, Hole: endless},
		{Name: "mirror", Cracks: 9, Ring: 0.05, Growth: 1.75, Reach: 1.2, Grain: 0.42, Wander: 1, Jitter: 0.85, Hole: 0.12, Loose: 0.35},
		{Name: "tile", Cracks: 4, Ring: 0.11, Growth: 3.4, Reach: 0.4, Grain: endless, Wander: 1, Jitter: 1, Hole: 0.05, Loose: 0.4},
	}
}
