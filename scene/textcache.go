package scene

import (
	"fmt"
	"strings"
)

// maxCachedTexts bounds a TextCache's memory. A full cache is emptied, and fills again with what is in use.
const maxCachedTexts = 4096

// TextCache builds each of a HUD's strings once, so that a frame that shows the same text again allocates nothing. The
// zero value is ready to use.
type TextCache struct{ texts map[textKey]string }

// textKey is a call to one of TextCache's methods.
type textKey struct {
	op            textOp
	first, second string
	number        int
}

type textOp uint8

const (
	formatNumber textOp = iota
	join
	toUpper
	toLower
)

// Number formats a number as [fmt.Sprintf] does, with a format such as "%d m".
func (c *TextCache) Number(format string, number int) string {
	return c.get(textKey{op: formatNumber, first: format, number: number})
}

// Join returns one text followed by another.
func (c *TextCache) Join(first, second string) string {
	return c.get(textKey{op: join, first: first, second: second})
}

// Upper returns a text in upper case.
func (c *TextCache) Upper(text string) string { return c.get(textKey{op: toUpper, first: text}) }

// Lower returns a text in lower case.
func (c *TextCache) Lower(text string) string { return c.get(textKey{op: toLower, first: text}) }

func (c *TextCache) get(key textKey) string {
	if text, cached := c.texts[key]; cached {
		return text
	}
	if c.texts == nil || len(c.texts) == maxCachedTexts {
		c.texts = map[textKey]string{}
	}
	text := key.build()
	c.texts[key] = text
	return text
}

func (k textKey) build() string {
	switch k.op {
	case formatNumber:
		return fmt.Sprintf(k.first, k.number)
	case toUpper:
		return strings.ToUpper(k.first)
	case toLower:
		return strings.ToLower(k.first)
	default:
		return k.first + k.second
	}
}
