package sim

// addStandardModes adds the modes that need no plugin, in the order of their constants.
func addStandardModes(r *Rules) {
	r.AddMode(ModeRules{Name: "solo", Title: "Solo"})
	r.AddMode(ModeRules{Name: "coop", Title: "Co-op", About: "Clear the map together."})
	r.AddMode(ModeRules{Name: "deathmatch", Title: "Deathmatch", About: "Each kill is a point.", Versus: true, Goal: 20})
	Matches.Enumerate(r, r.modeNames, "Mode")
}

// standardColumns end every scoreboard.
var standardColumns = []Column{
	scoreColumn("Kills", func(s *Score) int32 { return s.Kills }),
	scoreColumn("Deaths", func(s *Score) int32 { return s.Deaths }),
	scoreColumn("Dodges", func(s *Score) int32 { return s.Dodges }),
}

func scoreColumn(title string, field func(*Score) int32) Column {
	return Column{Title: title, Value: func(s *Snapshot, player Entity) int32 {
		if p := Players.Get(s, player); p != nil {
			return field(&p.Score)
		}
		return 0
	}}
}
