package cli_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

var fencedBlock = regexp.MustCompile("(?s)```(python|sh|go)\n(.*?)```")

func readText(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// fileIn splits a block of code into the name in its first line, and the rest.
func fileIn(block string) (name, code string) {
	first, code, _ := strings.Cut(block, "\n")
	return strings.TrimLeft(first, "#/ "), code
}

// followPage does what a page says in an empty folder: it saves each script, and runs each command that needs no window
// or network. It returns all that they print.
func followPage(t *testing.T, page string) (printed string) {
	text := readText(t, page)
	t.Chdir(t.TempDir())
	for _, block := range fencedBlock.FindAllStringSubmatch(text, -1) {
		if block[1] == "python" {
			name, code := fileIn(block[2])
			if _, err := os.Stat(name); err == nil && readText(t, name) != code {
				t.Errorf("the page shows another %s than flinch new mod writes", name)
			}
			writeModFile(t, name, code)
			continue
		}
		for line := range strings.Lines(block[2]) {
			args := strings.Fields(line)[1:]
			if args[0] == "plaza" || args[0] == "serve" || args[0] == "join" {
				continue
			}
			stdout, stderr, status := stockFlinch(t, args...)
			if status != 0 || stderr != "" {
				t.Fatalf("%s gave status %d, %q and %q", line, status, stdout, stderr)
			}
			printed += stdout
		}
	}
	return printed
}

func TestTheScriptTutorialCanBeFollowed(t *testing.T) {
	if printed := followPage(t, "../../docs/script-tutorial.md"); !strings.Contains(printed, "3 passed, 0 failed") {
		t.Errorf("it printed %q", printed)
	}
	if report, status := runModTests(t, "vampire.pack"); status != 0 || report.Passed != 3 {
		t.Errorf("the pack's tests gave %+v", report)
	}
	const script = "vampire/scripts/main.star"
	edited := strings.Replace(readText(t, script), "REWARD = 15", "REWARD = 50", 1)
	writeModFile(t, script, edited)
	if report, status := runModTests(t, "vampire"); status != 0 {
		t.Errorf("with another reward, the tests gave %+v", report)
	}
	writeModFile(t, script, strings.Replace(edited, "heal(", "heel(", 1))
	if _, stderr, _ := stockFlinch(t, "test", "vampire"); !regexp.MustCompile(`main.star:\d+.*did you mean "?heal`).MatchString(stderr) {
		t.Errorf("the misspelling gave %q", stderr)
	}
}

func TestTheGuideToScriptsCanBeFollowed(t *testing.T) {
	if printed := followPage(t, "../../docs/scripts.md"); !strings.Contains(printed, "2 passed, 0 failed") {
		t.Errorf("it printed %q", printed)
	}
}

func TestTheTutorialsPluginsAreNoLongerAsScriptsThanInGo(t *testing.T) {
	files := map[string]string{"vampire/plugin.go": readText(t, "../tools/scaffold/plugin/plugin.go.tmpl")}
	for _, block := range fencedBlock.FindAllStringSubmatch(readText(t, "../../docs/tutorial.md")+readText(t, "../../docs/script-tutorial.md"), -1) {
		name, code := fileIn(block[2])
		files[name] = code
	}
	for script, plugin := range map[string]string{"vampire/scripts/main.star": "vampire/plugin.go", "vampire/scripts/leap.star": "vampire/leap.go"} {
		short, long := files[script], files[plugin]
		if short == "" || len(short) > len(long) || strings.Count(short, "\n") > strings.Count(long, "\n") {
			t.Errorf("%s is longer than %s, or is missing", script, plugin)
		}
		t.Logf("%s has %d lines, and %s has %d", script, strings.Count(short, "\n"), plugin, strings.Count(long, "\n"))
	}
}
