package protocol_test

import (
	"bytes"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
	"unsafe"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/internal/net/replication"
	"github.com/flinch-game/flinch/sim"
)

func TestPlainTextHasNothingThatCannotBeSeen(t *testing.T) {
	for text, want := range map[string]string{
		"Zoë 山田 🙂":                     "Zoë 山田 🙂",
		"  two\r\n\tlines\u2028 ":      "two lines",
		"\x1b[2J\x00\u009b":            "[2J",
		"a\u202eb\u200bc\u2066\ufeff":  "abc",
		"\u3164\u2800\ufe0f\U000e0041": "",
		"bad\xff\xc0":                  "bad",
		"\u0301e\u0301\u0301\u0301":    "e\u0301\u0301",
		"ääääääääääää":                 "ääääääääää",
		"nine long words":              "nine long",
	} {
		if got := protocol.Plain(text, 10); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

type columns = [sim.MaxColumns]int32

func TestAScoreTakesAFewBytes(t *testing.T) {
	empty := protocol.Message{Roster: &protocol.Roster{}}.Encode()
	score := protocol.Score{Seat: 100, Team: 2, Columns: columns{20, 7, 90}}
	if size := len(protocol.Message{Roster: &protocol.Roster{Scores: []protocol.Score{score}}}.Encode()) - len(empty); size > 6 {
		t.Errorf("it takes %d", size)
	}
}

func TestRostersAddUpToWhoIsThere(t *testing.T) {
	var members []protocol.Member
	for _, change := range []protocol.Roster{
		{Members: []protocol.Member{{Seat: 300, Name: "Cy", Player: 1 << 40}, {Seat: 0, Name: "Al"}, {Seat: 1, Name: "Bo"}}},
		{Scores: []protocol.Score{{Seat: 300, Team: 8, Columns: columns{-1, 200, 5: 3}}, {Seat: 7, Columns: columns{1}}}, Gone: []int{0, 9}},
		{Members: []protocol.Member{{Seat: 1, Name: "Di\n", Bot: true, Team: 1, Columns: columns{2: 4}}}},
	} {
		members = must(protocol.Decode(protocol.Message{Roster: &change}.Encode())).Roster.Apply(members)
	}
	want := []protocol.Member{{Seat: 1, Name: "Di", Bot: true, Team: 1, Columns: columns{2: 4}}, {Seat: 300, Name: "Cy", Player: 1 << 40, Team: 8, Columns: columns{-1, 200, 5: 3}}}
	if !slices.Equal(members, want) {
		t.Errorf("got %v, want %v", members, want)
	}
}

func TestCommandsArriveAsTheyWereSentAndCostNoMemory(t *testing.T) {
	sent := protocol.Commands{Round: 255, Ack: replication.Ack{Latest: 9, Earlier: 1 << 31, Bulks: 2}, Eye: geom.V(1, -2, 3), List: []sim.Command{
		{Sequence: 1<<32 - 1, Viewed: 700, Yaw: 0.1, Pitch: -1, Forward: -127, Right: 5, Lean: -3, Duck: 127, Buttons: 1 << 63},
		{Sequence: 0, Viewed: 699},
	}}
	var full sim.Command // with every field set, even one that is added later
	memory := unsafe.Slice((*byte)(unsafe.Pointer(&full)), unsafe.Sizeof(full))
	copy(memory, bytes.Repeat([]byte{7}, len(memory)))
	sent.List = append(sent.List, full)

	var got protocol.Commands
	var data []byte
	allocations := testing.AllocsPerRun(10, func() {
		data = sent.Append(data[:0])
		if got.Read(data) != nil {
			t.Fatal("they are garbled")
		}
	})
	if allocations > 0 || !reflect.DeepEqual(got, sent) {
		t.Errorf("got %+v with %v allocations, want %+v", got, allocations, sent)
	}
}

func FuzzDecode(f *testing.F) {
	build := protocol.Build{Protocol: protocol.Version, Plugins: []protocol.Part{{Name: "glass"}}, Files: []protocol.Part{{Name: "a/b.toml", Sum: "00"}}}
	sum := "00 0.001 1 2 3 4 5 6 7 8"
	for _, m := range []protocol.Message{
		{Hello: &protocol.Hello{Build: build, Name: "Al"}},
		{Round: &protocol.Round{Map: "plaza"}},
		{Ready: &protocol.Ready{MapSum: sum}},
		{Roster: &protocol.Roster{Members: []protocol.Member{{Name: "Al", Player: 5}}, Scores: []protocol.Score{{Columns: columns{1}}}, Gone: []int{2}}},
		{Chat: &protocol.Chat{Text: "hi \u202e"}},
		{Watch: new(true)},
		{Bulk: []byte{1}},
	} {
		f.Add(m.Encode())
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := protocol.Decode(data)
		if err != nil {
			return
		}
		if again := must(protocol.Decode(m.Encode())); !reflect.DeepEqual(again, m) {
			t.Errorf("%+v came back as %+v", m, again)
		}
		switch {
		case m.Hello != nil:
			_ = build.Admit(m.Hello.Build)
		case m.Ready != nil:
			protocol.SameMap(m.Ready.MapSum, sum)
		case m.Roster != nil:
			m.Roster.Apply(nil)
		case m.Chat != nil:
			if plain := protocol.Plain(m.Chat.Text, 8); utf8.RuneCountInString(plain) > 8 || protocol.Plain(plain, 8) != plain {
				t.Errorf("%q is not plain", plain)
			}
		}
	})
}

func FuzzCommands(f *testing.F) {
	f.Add((&protocol.Commands{Round: 1, List: []sim.Command{{Sequence: 1, Yaw: 2}, {Sequence: 2, Buttons: sim.Jump}}}).Append(nil))
	f.Fuzz(func(t *testing.T, data []byte) {
		var c, again protocol.Commands
		if c.Read(data) != nil {
			return
		}
		written := c.Append(nil)
		if len(c.List) > protocol.MaxRepeats || again.Read(written) != nil || !bytes.Equal(again.Append(nil), written) {
			t.Errorf("%+v came back as %+v", c, again)
		}
	})
}

func TestALongMessageOfJSONIsRefusedBeforeItIsDecoded(t *testing.T) {
	data := []byte(`{"hello":{"build":{"files":[` + strings.Repeat("{},", 100_000) + `{}]}}}`)
	if _, err := protocol.Decode(data); err == nil {
		t.Error("it was decoded")
	}
}
