package weapons

import (
	"strconv"
	"strings"
)

// texts keeps the HUD's strings, so that a frame allocates nothing.
type texts struct {
	phrases map[phrase]string
	counts  map[count]string
}

type phrase struct{ text, then string }

type count struct {
	before string
	number int
}

func newTexts() texts { return texts{map[phrase]string{}, map[count]string{}} }

// spell returns a phrase in capitals.
func (t texts) spell(p phrase) string {
	if t.phrases[p] == "" {
		t.phrases[p] = strings.ToUpper(p.text + p.then)
	}
	return t.phrases[p]
}

func (t texts) count(before string, number int) string {
	key := count{before, number}
	if t.counts[key] == "" {
		t.counts[key] = before + strconv.Itoa(number)
	}
	return t.counts[key]
}
