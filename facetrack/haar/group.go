package haar

import (
	"cmp"
	"image"
	"slices"

	"github.com/flinch-game/flinch/facetrack/internal/cascade"
)

// groupTolerance is how far apart the edges of two boxes on one face may be, as a part of their size.
const groupTolerance = 0.2

// A grouper merges the overlapping hits on each face into one box, by the rules
// of OpenCV's groupRectangles.
type grouper struct {
	parents  []int // a union-find forest, in which each tree's root is its earliest hit
	clusters []cluster
}

// A cluster is a set of similar hits.
type cluster struct {
	corner, size image.Point // summed over the hits
	hits         int
}

// group returns the mean box of each cluster that has enough hits, in a new slice.
func (g *grouper) group(hits []image.Rectangle) []image.Rectangle {
	// This is the order of a scan without tiles, and decides the order of the faces.
	slices.SortFunc(hits, func(a, b image.Rectangle) int {
		return cmp.Or(a.Dx()-b.Dx(), a.Min.Y-b.Min.Y, a.Min.X-b.Min.X)
	})
	g.partition(hits)
	g.clusters = resized(g.clusters, len(hits))
	clear(g.clusters)
	for i, hit := range hits {
		c := &g.clusters[g.root(i)]
		c.corner = c.corner.Add(hit.Min)
		c.size = c.size.Add(hit.Size())
		c.hits++
	}
	clusters := slices.DeleteFunc(g.clusters, func(c cluster) bool { return c.hits <= cascade.MinNeighbours })

	var faces []image.Rectangle
	for _, c := range clusters {
		if !slices.ContainsFunc(clusters, c.isPartOf) {
			faces = append(faces, c.box())
		}
	}
	return faces
}

// partition joins every pair of similar hits.
func (g *grouper) partition(hits []image.Rectangle) {
	g.parents = resized(g.parents, len(hits))
	for i, hit := range hits {
		g.parents[i] = i
		for j, earlier := range hits[:i] {
			if g.parents[j] != g.parents[i] && similar(hit, earlier) {
				a, b := g.root(i), g.root(j)
				g.parents[max(a, b)] = min(a, b)
			}
		}
	}
}

func (g *grouper) root(i int) int {
	for g.parents[i] != i {
		g.parents[i] = g.parents[g.parents[i]]
		i = g.parents[i]
	}
	return i
}

func similar(a, b image.Rectangle) bool {
	slack := groupTolerance * float64(min(a.Dx(), b.Dx())+min(a.Dy(), b.Dy())) / 2
	near, far := a.Min.Sub(b.Min), a.Max.Sub(b.Max)
	return float64(max(near.X, -near.X, near.Y, -near.Y, far.X, -far.X, far.Y, -far.Y)) <= slack
}

func (c cluster) box() image.Rectangle {
	share := 1 / float32(c.hits)
	corner := scaled(c.corner, share)
	return image.Rectangle{Min: corner, Max: corner.Add(scaled(c.size, share))}
}

// isPartOf reports whether the cluster lies inside one that has more hits.
func (c cluster) isPartOf(other cluster) bool {
	if other.hits <= c.hits {
		return false
	}
	outer := other.box()
	margin := image.Pt(round(float64(outer.Dx())*groupTolerance), round(float64(outer.Dy())*groupTolerance))
	return c.box().In(image.Rectangle{Min: outer.Min.Sub(margin), Max: outer.Max.Add(margin)})
}
