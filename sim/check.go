package sim

// AddCheck adds a function that runs once, after every plugin's Simulate. It can check names that a later plugin may
// add. An error keeps the game from starting.
func (r *Rules) AddCheck(check func() error) {
	guard := r.panicGuard
	r.checks = append(r.checks, func() (err error) {
		guard.Run(func() { err = check() })
		return err
	})
}

// RunChecks runs the functions of [Rules.AddCheck] in order, and returns the first error.
func (p privilegedRules) RunChecks() error {
	for _, check := range p.Owner.checks {
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}
