package sim

// This file holds the stage counter, by which a plugin reports a match's progress through numbered stages, such as
// rounds or laps. The plugin decides what a stage is, and names it in Rules.StageName. The engine only shows the
// number and ranks endless matches by it.

// SetStage records that a stage has begun. The first is 1.
func (w *World) SetStage(stage int32) { w.match().Wave = stage }

// SetLastStage records which stage is the last, and so that the match is not [Match.Endless].
func (w *World) SetLastStage(stage int32) { w.match().LastWave = stage }

// Stage returns the latest stage to have begun, or 0 if none has. A plugin counts the stages, with [World.SetStage].
func (m Match) Stage() int32 { return m.Wave }

// LastStage returns the final stage, or 0 if there is none.
func (m Match) LastStage() int32 { return m.LastWave }

// Endless reports whether stages have begun and none is the last. Such a match is ranked by the stage that it reaches.
func (m Match) Endless() bool { return m.Stage() > 0 && m.LastStage() == 0 }
