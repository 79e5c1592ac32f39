package shaders

import "strings"

// stripComments removes comments and a byte order mark, since GLSL 3.30 allows only ASCII, even in comments, and some
// drivers enforce that. Every line keeps its number.
func stripComments(text string) string {
	text = strings.TrimPrefix(text, "\ufeff")
	var out strings.Builder
	var first byte     // the line's first character that is not blank
	pendingBreaks := 0 // line breaks of comments within a directive, which has to stay on one line
	for text != "" {
		switch {
		case strings.HasPrefix(text, "//"):
			end := strings.IndexAny(text, "\r\n")
			if end < 0 {
				end = len(text)
			}
			text = text[end:]
		case strings.HasPrefix(text, "/*"):
			comment, rest, closed := strings.Cut(text[2:], "*/")
			breaks := strings.Count(comment, "\n")
			text = rest
			out.WriteByte(' ')
			if !closed {
				out.WriteString("unterminated comment;") // The compiler refuses this, at the comment's line.
			}
			if first == '#' {
				pendingBreaks += breaks
			} else {
				out.WriteString(strings.Repeat("\n", breaks))
			}
		case text[0] == '\n':
			out.WriteString(strings.Repeat("\n", 1+pendingBreaks))
			first = 0
			pendingBreaks = 0
			text = text[1:]
		default:
			if first == 0 && text[0] > ' ' {
				first = text[0]
			}
			out.WriteByte(text[0])
			text = text[1:]
		}
	}
	return out.String() + strings.Repeat("\n", pendingBreaks)
}
