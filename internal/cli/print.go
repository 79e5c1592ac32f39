package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/flinch-game/flinch/plugins"
)

// printResult prints a command's result: as JSON if that was asked for, and else as text.
func printResult[T any](call plugins.Call, result T, text string) error {
	if call.JSON {
		return json.NewEncoder(call.Out).Encode(result)
	}
	_, err := io.WriteString(call.Out, text)
	return err
}

func table(rows [][]string) string {
	var text strings.Builder
	aligned := columns(&text)
	for _, row := range rows {
		fmt.Fprintln(aligned, strings.Join(row, "\t"))
	}
	_ = aligned.Flush() // Writing to a Builder cannot fail.
	return text.String()
}
