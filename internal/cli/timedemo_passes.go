package cli

import (
	"fmt"
	"slices"
	"time"
)

// passTime is what one part of a frame took.
type passTime struct {
	Name string  `json:"name"`
	Mean float64 `json:"ms_mean"`
	Max  float64 `json:"ms_max"`
}

// passTimer divides each frame's wall time among its passes. A nil one does nothing.
type passTimer struct {
	passes []passTotal // in the order of a frame
	last   time.Time
}

type passTotal struct {
	name         string
	sum, longest time.Duration
}

// begin starts a frame.
func (t *passTimer) begin() {
	if t != nil {
		t.last = time.Now()
	}
}

// end gives a pass the time since the last one ended.
func (t *passTimer) end(name string) {
	if t == nil {
		return
	}
	now := time.Now()
	i := slices.IndexFunc(t.passes, func(p passTotal) bool { return p.name == name })
	if i < 0 {
		i = len(t.passes)
		t.passes = append(t.passes, passTotal{name: name})
	}
	pass := &t.passes[i]
	pass.sum += now.Sub(t.last)
	pass.longest = max(pass.longest, now.Sub(t.last))
	t.last = now
}

func (t *passTimer) result(frames int) (times []passTime) {
	if t == nil {
		return nil
	}
	for _, p := range t.passes {
		times = append(times, passTime{p.name, hundredths(milliseconds(p.sum) / float64(frames)), hundredths(milliseconds(p.longest))})
	}
	return times
}

func passTable(times []passTime) string {
	if len(times) == 0 {
		return ""
	}
	rows := [][]string{{"pass", "mean ms", "longest ms"}}
	for _, p := range times {
		rows = append(rows, []string{p.Name, fmt.Sprintf("%.2f", p.Mean), fmt.Sprintf("%.2f", p.Max)})
	}
	return table(rows)
}
