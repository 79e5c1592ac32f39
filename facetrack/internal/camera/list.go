package camera

import (
	"cmp"
	"fmt"
)

// Info describes a camera that is plugged in.
type Info struct {
	Index int
	Name  string
	Err   error // why it cannot be opened just now
}

// List returns the cameras in order of index, each with a name of its own. It switches none on, and asks for no permission.
func List() ([]Info, error) {
	cameras, err := enumerate()
	seen := map[string]int{}
	for i := range cameras {
		c := &cameras[i]
		c.Name = cmp.Or(c.Name, fmt.Sprintf("Camera %d", c.Index))
		seen[c.Name]++
		if count := seen[c.Name]; count > 1 {
			c.Name = fmt.Sprintf("%s (%d)", c.Name, count)
		}
		if c.Err != nil {
			c.Err = wrap(c.Index, c.Err)
		}
	}
	return cameras, err
}
