package atomicfile

// Updater updates a file again and again, and reports only the first of several failures in a row, so that a player is
// not told of the same fault after every match.
type Updater struct {
	Failing bool // whether the present fault has been reported
}

// Update is [Update], except that it does nothing if the name is empty.
func (u *Updater) Update(name string, change func() error) error {
	if name == "" {
		return nil
	}
	reported := u.Failing
	err := Update(name, change)
	u.Failing = err != nil
	if reported {
		return nil
	}
	return err
}
