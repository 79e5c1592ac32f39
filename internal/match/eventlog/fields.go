package eventlog

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/flinch-game/flinch/sim"
)

// marshalFields returns an event's fields as JSON, with none named "tick" or "event".
func marshalFields(event sim.Event) ([]byte, error) {
	var fields any = event
	if dynamic, ok := event.(sim.AnyEvent); ok {
		fields = dynamic.Fields
	}
	object, err := json.Marshal(fields)
	mayClash := bytes.Contains(object, []byte(`"tick":`)) || bytes.Contains(object, []byte(`"event":`))
	if !mayClash || object[0] != '{' {
		return object, err
	}
	return renameReserved(object)
}

// renameReserved adds underscores to the keys of a JSON object that every line begins with, until they are unique. It
// keeps the order of the keys.
func renameReserved(object []byte) ([]byte, error) {
	var values map[string]json.RawMessage
	if err := json.Unmarshal(object, &values); err != nil {
		return nil, err
	}
	in := json.NewDecoder(bytes.NewReader(object))
	if _, err := in.Token(); err != nil { // the opening brace
		return nil, err
	}
	var members [][]byte
	for in.More() {
		token, err := in.Token()
		if err != nil {
			return nil, err
		}
		var value json.RawMessage
		if err := in.Decode(&value); err != nil {
			return nil, err
		}
		key, _ := token.(string)
		isReserved := key == "tick" || key == "event"
		for isReserved && values[key] != nil {
			key += "_"
		}
		quoted, _ := json.Marshal(key) // It never fails for a string.
		members = append(members, fmt.Appendf(nil, "%s:%s", quoted, value))
	}
	return fmt.Appendf(nil, "{%s}", bytes.Join(members, []byte(","))), nil
}
