package facetrack

import "slices"

const (
	mostLooks = 8
	newLook   = 0.93 // a face that matches no look this well adds one
	stirred   = 0.1  // face widths from where it was first seen, which no poster moves
)

// A memory is what is known of one person. It learns only from faces that it already
// knows, so neither a hand nor someone who passes in front can spoil it.
type memory struct {
	// looks holds the first, which stays for good, and then the others, the most recently useful first.
	looks       []*likeness
	first, last placement // where they were seen; zero if this is nobody
	moved       bool
}

func remember(picture *pyramid, face placement) memory {
	look := new(likeness)
	look.take(picture, face)
	return memory{looks: []*likeness{look}, first: face, last: face}
}

// match returns how well a face correlates with the best look, or with one that is good enough.
func (m *memory) match(picture *pyramid, face placement, enough float64) (best float64) {
	for i, look := range m.looks {
		_, alike := look.align(picture, face)
		if best = max(best, alike); best >= enough {
			if i > 1 {
				m.looks = slices.Insert(slices.Delete(m.looks, i, i+1), 1, look)
			}
			break
		}
	}
	return best
}

// anchor places a face by the first look, if it is just like that, so that neither
// the flow's drift nor the detector's error moves it against the centre.
func (m *memory) anchor(picture *pyramid, face placement, clarity float64) placement {
	if aligned, alike := m.looks[0].align(picture, face); alike >= newLook*clarity {
		return aligned
	}
	return face
}

// meet says whether a face is this person's, and if so learns from it. Clarity is
// the best correlation that the picture's noise allows.
func (m *memory) meet(picture *pyramid, face placement, clarity float64) bool {
	alike := m.match(picture, face, newLook*clarity)
	if alike < samePerson*clarity {
		return false
	}
	m.last, m.moved = face, m.moved || m.first.distance(face) > stirred
	if alike < newLook*clarity {
		look := new(likeness)
		look.take(picture, face)
		m.looks = slices.Insert(m.looks[:min(len(m.looks), mostLooks-1)], 1, look)
	}
	return true
}
