package weapons

import (
	"strconv"
	"strings"
)

// textCache keeps the HUD's strings, so that a frame allocates nothing.
type textCache struct {
	phrases map[phrase]string
	counts  map[count]string
}

type phrase struct{ text, then string }

type count struct {
	before string
	number int
}

func newTextCache() textCache { return textCache{map[phrase]string{}, map[count]string{}} }

// upper returns a phrase in capitals.
func (t textCache) upper(p phrase) string {
	if t.phrases[p] == "" {
		t.phrases[p] = strings.ToUpper(p.text + p.then)
	}
	return t.phrases[p]
}

func (t textCache) count(before string, number int) string {
	key := count{before, number}
	if t.counts[key] == "" {
		t.counts[key] = before + strconv.Itoa(number)
	}
	return t.counts[key]
}
