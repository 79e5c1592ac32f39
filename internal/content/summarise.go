package content

import (
	"fmt"
	"strings"
)

// Summarise lists a few files by name, and counts many.
func Summarise(names []string) string {
	if len(names) == 0 || len(names) > 5 {
		return fmt.Sprint(len(names), " files")
	}
	return strings.Join(names, ", ")
}
