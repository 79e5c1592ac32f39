package model

import "slices"

// Record bakes a procedural animation into a clip, by sampling act at 33 evenly spaced times. Each call gets the rest
// pose to change, and the progress through the clip from 0 to 1. A property that act never changes gets no channel.
func (s Skeleton) Record(name string, seconds float32, act func(p Posture, progress float32)) Clip {
	const steps = 32
	times := make([]float32, steps+1)
	frames := make([]Posture, steps+1)
	for i := range frames {
		progress := float32(i) / steps
		times[i] = progress * seconds
		frames[i] = s.Rest(make(Posture, 0, len(s)))
		act(frames[i], progress)
	}
	clip := Clip{Name: name, Seconds: seconds}
	for joint := range s {
		for _, property := range [...]Property{Translation, Rotation, Scale} {
			var values [steps + 1][4]float32
			for i, frame := range frames {
				values[i] = property.get(&frame[joint])
			}
			keys := len(values)
			if !slices.ContainsFunc(values[1:], func(v [4]float32) bool { return v != values[0] }) {
				keys = 1
			}
			if keys > 1 || values[0] != property.get(&s[joint].Rest) {
				clip.Channels = append(clip.Channels, Channel{Joint: joint, Property: property, Times: times[:keys], Values: slices.Clone(values[:keys])})
			}
		}
	}
	return clip
}
