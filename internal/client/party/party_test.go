package party

import (
	"slices"
	"testing"
)

func TestEqualScoresShareARank(t *testing.T) {
	p := Party{Names: []string{"Ada", "Bob", "Cy", "Di"}}
	for _, points := range []int{10, 30, 30, 20} {
		if p.Over() {
			t.Fatal("the party ended early")
		}
		p.EndTurn(points)
	}
	want := []Standing{{1, 1, "Bob", 30}, {1, 2, "Cy", 30}, {3, 3, "Di", 20}, {4, 0, "Ada", 10}}
	if !p.Over() || !slices.Equal(p.Standings(), want) || !slices.Equal(p.Leaders(), want[:2]) {
		t.Errorf("got %v, led by %v", p.Standings(), p.Leaders())
	}
}

func TestSuggestedNamesAreFreeAndSufficeForAFullParty(t *testing.T) {
	var names []string
	for range MaxPlayers {
		names = append(names, Suggestions([]string{"Ada", "FOX", "ada"}, names)[0])
	}
	if want := []string{"Ada", "FOX", "Otter"}; !slices.Equal(names[:3], want) {
		t.Errorf("got %v, want it to begin with %v", names, want)
	}
}
