package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/stock"
)

var (
	codeBlock      = regexp.MustCompile("(?ms)^```\\w*\n(.*?)^```$")
	codeSpan       = regexp.MustCompile("`([^`]+)`")
	linkTarget     = regexp.MustCompile(`\]\(([^):]+)\)`) // one with a colon leads elsewhere
	heading        = regexp.MustCompile(`(?m)^#+ (.+)$`)
	notInAnchor    = regexp.MustCompile(`[^\pL\pN _-]`)
	flinchCommand  = regexp.MustCompile(`(?m)(?:^|^\$ |^bin/|^\w+=\S+ |with )flinch ([^#\n]+)`)
	flagInCommand  = regexp.MustCompile(`(?:^| )(--[a-z][a-z-]*)`)
	lowerCaseWord  = regexp.MustCompile(`^[a-z]+$`)
	commandInTable = regexp.MustCompile("(?m)^\\| `flinch \\[?([a-z]+)")
)

// page is a Markdown file of the manual.
type page struct {
	file  string
	prose string   // all but its blocks of code
	code  []string // its blocks and spans of code
}

func readPage(t *testing.T, file string) page {
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	text := strings.ReplaceAll(string(data), "\r\n", "\n")
	p := page{file: file, prose: codeBlock.ReplaceAllString(text, "")}
	p.code = append(captured(codeBlock, text), captured(codeSpan, p.prose)...)
	return p
}

func readManual(t *testing.T) (pages []page) {
	t.Chdir("../..")
	files, _ := filepath.Glob("docs/*.md")
	for _, file := range append(files, "README.md") {
		pages = append(pages, readPage(t, file))
	}
	return pages
}

// captured returns the first group of each match.
func captured(pattern *regexp.Regexp, text string) (found []string) {
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

func (p page) hasAnchor(anchor string) bool {
	return slices.ContainsFunc(captured(heading, p.prose), func(title string) bool {
		return anchor == strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(title), ""), " ", "-")
	})
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	for _, p := range readManual(t) {
		for _, link := range captured(linkTarget, codeSpan.ReplaceAllString(p.prose, "")) {
			target := p.file
			path, anchor, _ := strings.Cut(link, "#")
			if path != "" {
				target = filepath.Join(filepath.Dir(p.file), path)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s, which is not there", p.file, link)
			} else if anchor != "" && !readPage(t, target).hasAnchor(anchor) {
				t.Errorf("%s links to %s, which has no such heading", p.file, link)
			}
		}
	}
}

// flagsByCommand lists the flags of each subcommand. Under "" are those of all.
func flagsByCommand(t *testing.T) map[string][]string {
	flags := map[string][]string{}
	for _, line := range commandLines(t) {
		if words := strings.Fields(strings.ReplaceAll(line, ",", "")); len(words) > 3 && words[2] == "flag" {
			flags[words[1]] = append(flags[words[1]], words[3], "--help")
			flags[""] = append(flags[""], words[3], "--help")
		}
	}
	return flags
}

func TestTheManualShowsOnlyCommandsAndFlagsThatExist(t *testing.T) {
	flags := flagsByCommand(t)
	mapNames := maps.Names()
	for _, p := range stock.Plugins() {
		if p.Files != nil {
			mapNames = append(mapNames, maps.NamesIn(p.Files)...)
		}
	}
	for _, p := range readManual(t) {
		check := func(command, line string) {
			for _, flag := range captured(flagInCommand, line) {
				if !slices.Contains(flags[command], flag) {
					t.Errorf("%s shows %q, but there is no %s", p.file, line, strings.TrimSpace(command+" "+flag))
				}
			}
		}
		for _, code := range p.code {
			if strings.HasPrefix(code, "--") {
				check("", code)
			}
			for _, line := range captured(flinchCommand, code) {
				switch word, _, _ := strings.Cut(line, " "); {
				case flags[word] != nil:
					check(word, line)
				case word == "known": // the heading of known_servers
				case lowerCaseWord.MatchString(word) && !slices.Contains(mapNames, word):
					t.Errorf("%s shows flinch %s, which is neither a command nor a map", p.file, word)
				default:
					check("play", line)
				}
			}
		}
	}
}

func TestThePageOfCommandsHasEveryCommandAndFlag(t *testing.T) {
	p := readPage(t, "../../docs/commands.md")
	shown := captured(flagInCommand, strings.Join(p.code, " "))
	for command, flags := range flagsByCommand(t) {
		if command != "" && !slices.Contains(captured(commandInTable, p.prose), command) {
			t.Errorf("it has no row for %s", command)
		}
		if i := slices.IndexFunc(flags, func(flag string) bool { return !slices.Contains(shown, flag) }); i >= 0 {
			t.Errorf("it lacks %s %s", command, flags[i])
		}
	}
}
