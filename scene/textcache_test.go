package scene

import (
	"strconv"
	"testing"
)

func TestCachedTextAllocatesOnlyTheFirstTime(t *testing.T) {
	var c TextCache
	var got [4]string
	allocations := testing.AllocsPerRun(10, func() {
		got = [4]string{c.Number("%d m", 1200), c.Join("Your ", "tank"), c.Upper("Tank"), c.Lower("Tank")}
	})
	if want := [4]string{"1200 m", "Your tank", "TANK", "tank"}; got != want || allocations != 0 {
		t.Errorf("got %q with %v allocations, want %q with none", got, allocations, want)
	}
}

func TestACounterThatNeverStopsDoesNotGrowTheTextCacheForEver(t *testing.T) {
	var c TextCache
	for i := range 3 * maxCachedTexts {
		if got := c.Number("%d", i); got != strconv.Itoa(i) || len(c.texts) > maxCachedTexts {
			t.Fatalf("%d is %q, among %d texts", i, got, len(c.texts))
		}
	}
}
