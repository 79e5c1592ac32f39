package replication

import (
	"testing"

	"github.com/flinch-game/flinch/sim"
)

func TestEventsThatNobodyHasAskedForAreLimited(t *testing.T) {
	var r Receiver
	for n := range 2 * maxWaitingEvents {
		r.storeEvent(receivedEvent{frame: frame(n / maxFrameEvents), number: n % maxFrameEvents, event: sim.Join{}})
	}
	if got := len(r.Events(1000)); got != maxWaitingEvents {
		t.Errorf("%d events were kept", got)
	}
}

func TestAReplaysHistoryStaysShortThoughEachKeyRepeatsAnEntity(t *testing.T) {
	r := Receiver{Complete: true}
	var early int
	for key := range frame(2 * maxKeptRows) {
		r.latest = 200 * key
		r.storeRow(receivedRow{slot: 1, row: &row{frame: r.latest, generation: 1, bytes: 1000}})
		if key == 2 {
			early = r.historyBytes
		}
	}
	if early == 0 || r.historyBytes != early {
		t.Errorf("a history of %d bytes has become one of %d", early, r.historyBytes)
	}
}
