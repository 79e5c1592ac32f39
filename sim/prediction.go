package sim

// predict is client-side prediction. It plays a command as playRemote will on the server, and returns the events of the
// player's controllers, which are valid until the world next changes. Nobody is hurt, nothing stays spawned, and no
// listener runs.
func (w *World) predict(player Entity, c Command) []Event {
	w.events, w.authors = w.events[:0], w.authors[:0]
	if p := Players.Get(w, player); p != nil {
		w.predicting = true
		w.runCommand(player, p, c, rewind{})
		w.predicting = false
	}
	for _, e := range w.predictedSpawns {
		w.Despawn(e)
	}
	w.predictedSpawns = w.predictedSpawns[:0]
	return w.events
}
