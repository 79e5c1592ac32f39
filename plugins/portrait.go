package plugins

import "image"

// HeadPortrait is an optional interface of a [HeadTracking] facade. With it, a player can ask for the camera's picture in
// the clip of a dodge. The host holds a few seconds of frames in memory, and saves them only then.
type HeadPortrait interface {
	// PortraitStyle names the way in which the player has chosen to be shown, or is "" if they are not to be. When it
	// changes, the host drops the frames that it holds.
	PortraitStyle() string
	// Portrait fills a picture with the camera's latest frame, mirrored, and covered or blurred as that style says. It
	// reports whether there is a frame.
	Portrait(into *image.RGBA) bool
}
