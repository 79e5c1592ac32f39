package replication

import (
	"slices"

	"github.com/flinch-game/flinch/geom"
)

// NearestPlayers is how many other players are in every snapshot, if they have changed.
const NearestPlayers = 16

// In frames, metres and radians.
const (
	longestWait  = 16 // for a player in view: under a second, with a lost packet to spare
	metresAFrame = 8  // a thing is due again after a frame for each so many metres
	behind       = 4  // times as long, for what is out of view
	halfView     = 65 * geom.Degree
	halfAim      = 8 * geom.Degree // within which a player may be about to be shot at
	resendAfter  = 3
	mostRanked   = 160 // more than a packet holds
	leastRowBits = 56  // on average, in a packet that is full
	mostNews     = 24  // events of one frame that do not concern the viewer
	newsShare    = 4   // one over the share of a packet that those may take from rows
)

// The urgency of a row is mostly the frames that it has waited over those that it may. These come before all such.
const (
	pressing = 1e3 // before events: a player in view who has waited too long
	closeBy  = 2e3
	vital    = 3e3 // the viewer's own
)

var cosView, cosAim = geom.Cos(halfView), geom.Cos(halfAim)

// rank returns the most urgent of the rows that the viewer lacks, in order.
func (s *Sender) rank(most int, withLarge bool) []candidate {
	nearEnough := s.reachOfNearest()
	s.list.begin(most)
	consider := func(slot int) {
		if r := s.wanted(slot); r != nil && (withLarge || r != s.known[slot].large) {
			s.list.offer(slot, s.urgency(slot, r, nearEnough))
		}
	}
	for _, slot := range s.source.changed {
		consider(slot)
	}
	for _, slot := range s.owned {
		if s.source.subjects[slot].public.original {
			consider(slot)
		}
	}
	return s.list.sorted()
}

// reachOfNearest returns the square of the distance within which the nearest players are.
func (s *Sender) reachOfNearest() float32 {
	s.list.begin(NearestPlayers)
	for _, slot := range s.source.players {
		if to := s.source.subjects[slot].at.Sub(s.feet); slot != slotOf(s.viewer.Player) {
			s.list.offer(slot, -to.Dot(to))
		}
	}
	return -s.list.least()
}

func (s *Sender) urgency(slot int, r *row, nearEnough float32) float32 {
	sub, k := &s.source.subjects[slot], &s.known[slot]
	to, waited := sub.at.Sub(s.viewer.Eye), float32(s.source.frame-k.sentIn)
	distance := to.Len()
	ahead := to.Dot(s.viewer.Look)
	apart := sub.at.Sub(s.feet)
	inView, may := ahead > cosView*distance, 1+distance/metresAFrame
	if !inView {
		k.hiddenIn = s.source.frame
	}
	switch {
	case r.own:
		return vital
	case sub.player && apart.Dot(apart) <= nearEnough:
		return closeBy + 1
	case sub.target != 0 && sub.target == s.viewer.Player && (r != k.sent || waited >= resendAfter):
		return closeBy
	case sub.player && r.generation != k.generation: // a first row is long, and many would be due at once when the viewer turns
		return pressing + longestWait
	case sub.player && inView && waited >= longestWait: // first those who have been seen to wait
		return pressing + min(waited, float32(s.source.frame-k.hiddenIn), pressing-1)
	case sub.placed && r.generation != k.generation: // it has come or gone, and how long its slot has waited says nothing
		waited = min(waited, longestWait+float32(s.source.frame-r.frame))
	case !sub.placed, sub.player && ahead > cosAim*distance:
		may = 1
	case !inView:
		may *= behind
	}
	if r == k.sent { // it is most likely on its way
		may *= resendAfter
	}
	return min(waited/may, pressing-1)
}

// news is an event that the viewer is not known to have had.
type news struct {
	*event
	personal bool
	toldIn   frame
}

func (s *Sender) hasForeseen(e *event) bool {
	return s.viewer.Predicts && e.author != 0 && e.author == s.viewer.Player
}

// gatherNews adds the latest events that concern the viewer, and the nearest of the rest.
func (s *Sender) gatherNews() {
	const fleeting = 6 // frames, for what does not concern them
	now := s.source.frame
	s.news = slices.DeleteFunc(s.news, func(n news) bool { return now-n.frame > eventFrames || !n.personal && now-n.frame > fleeting })
	s.list.begin(mostNews)
	for i, e := range s.source.events {
		switch {
		case s.hasForeseen(e):
		case e.concerns(s.viewer.Player) || e.concerns(s.vehicle):
			s.news = append(s.news, news{event: e, personal: true})
		default:
			s.list.offer(i, -s.distanceTo(e))
		}
	}
	for _, c := range s.list.sorted() {
		s.news = append(s.news, news{event: s.source.events[c.slot]})
	}
}

func (s *Sender) distanceTo(e *event) float32 {
	at := e.at
	if !e.placed {
		if len(e.about) == 0 || slotOf(e.about[0]) >= len(s.source.subjects) {
			return 0
		}
		at = s.source.subjects[slotOf(e.about[0])].at
	}
	return at.Dist(s.viewer.Eye)
}

// tellOwnNews writes the events that concern the viewer, and have not been sent or seem to be lost.
func (s *Sender) tellOwnNews(f *flight, room int) {
	s.tell(f, room, func(n *news) bool { return n.personal && (n.toldIn == 0 || s.source.frame-n.toldIn >= resendAfter) })
}

// tellNews writes the other events that have not been sent.
func (s *Sender) tellNews(f *flight, room int) {
	s.tell(f, min(room, s.packet.bits+room/newsShare), func(n *news) bool { return n.frame == s.source.frame && n.toldIn == 0 })
}

// repeatNews fills what room is left with events that may have been lost.
func (s *Sender) repeatNews(f *flight, room int) {
	s.tell(f, room, func(n *news) bool { return n.toldIn != s.source.frame })
}

func (s *Sender) tell(f *flight, limit int, due func(*news) bool) {
	for i := range s.news {
		if n := &s.news[i]; due(n) {
			if !s.writeEvent(&s.packet, f, n.event, limit) {
				return
			}
			n.toldIn = s.source.frame
		}
	}
}
