package fuzzy

// A System is one function block: its variables, terms and rules. It is safe
// for concurrent use.
type System struct {
	inputs, outputs []*variable
	rules           []rule
	terms           int // in all variables
	cuts            int // in all outputs
}

type variable struct {
	name      string
	line      int
	isOutput  bool
	terms     []*term
	low, high float64 // infinite unless there is a RANGE
	clamped   bool

	// The rest is for outputs.
	method          method
	accumulate      operator
	cuts            []cut
	fallback        float64 // when no rule fires
	initial         float64 // what NC keeps until one does
	keepsLast       bool
	singletons      bool
	outlineCapacity int // points that the accumulated set can need
}

type term struct {
	name  string
	line  int
	index int // among the system's terms
	shape shape
	// outline is an output's term from one end of the range to the other.
	outline polyline
}

// A cut is an output's term, clipped or scaled to the level that rules give it.
type cut struct {
	term     *term
	activate operator
	index    int // among the system's cuts
}

// Inputs returns the names of the inputs, in the order and letter case of their declaration.
func (s *System) Inputs() []string { return namesOf(s.inputs) }

// Outputs returns the names of the outputs, in the order and letter case of their declaration.
func (s *System) Outputs() []string { return namesOf(s.outputs) }

// Rules returns the text of each rule, in the file's order, with keywords in
// capitals and names as they were declared.
func (s *System) Rules() []string {
	texts := make([]string, len(s.rules))
	for i, r := range s.rules {
		texts[i] = r.text
	}
	return texts
}

func namesOf(variables []*variable) []string {
	names := make([]string, len(variables))
	for i, v := range variables {
		names[i] = v.name
	}
	return names
}
