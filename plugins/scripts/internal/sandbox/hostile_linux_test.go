//go:build !race

package sandbox

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

var (
	measure = flag.Bool("measure", false, "give each hostile script a process and the game's budgets, and log its time and peak memory")
	only    = flag.String("hostile", "", "in a child process, the script to run, or quick for most of them on a small budget")
	loading = flag.Bool("loading", false, "in a child process, run the script while loading")
)

func TestHostileScriptsFailUnderAMemoryCap(t *testing.T) {
	switch {
	case *only != "":
		runCapped(t)
	case *measure:
		for _, script := range hostileScripts {
			t.Logf("%-28s tick: %s  loading: %s", script.name, runChild(t, script.name, false), runChild(t, script.name, true))
		}
	default:
		runChild(t, "quick", false)
	}
}

func runChild(t *testing.T, script string, loading bool) (usage string) {
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$", "-test.timeout=60s", "-hostile="+script, fmt.Sprint("-loading=", loading))
	if output, err := child.CombinedOutput(); err != nil {
		t.Errorf("%s: %v\n%.3000s", script, err, output)
	}
	state := child.ProcessState
	return fmt.Sprintf("%5d ms %4d MB", (state.UserTime() + state.SystemTime()).Milliseconds(), state.SysUsage().(*syscall.Rusage).Maxrss>>10)
}

func runCapped(t *testing.T) {
	const capBytes = 512 << 20
	if err := syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: capBytes, Max: capBytes}); err != nil {
		t.Fatal(err)
	}
	for _, script := range hostileScripts {
		source, budget := asTick(script.body), tickBudget()
		if *loading {
			source += "tick()\n"
		}
		quick := *only == "quick" && !strings.HasPrefix(script.name, "dense") // Those only measure the compiler.
		if quick && len(source) < 100_000 {
			budget = &Budget{Steps: 100_000, Bytes: 4 << 20}
		}
		if !quick && *only != script.name {
			continue
		}
		if _, err := play(folder(source), loadBudget(), budget); err == nil || !strings.Contains(err.Error(), script.want) {
			t.Errorf("%s: got %v, want %s", script.name, err, script.want)
		}
	}
}
