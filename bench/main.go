//go:build unix

// Bench runs a benchmark that compares with a peer or with published answers,
// and prints its figures as one JSON object:
//
//	go run ./bench NAME
package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
)

var benchmarks = map[string]func(args []string) error{
	"track":   printing(benchTrack),
	"detect":  printing(benchDetect),
	"paths":   printing(benchPaths),
	"crowd":   printing(benchCrowd),
	"shards":  printing(benchShards),
	"terrain": printing(benchTerrain),
	"draw":    printing(benchDraw),
	"city":    printing(benchCity),
	"net":     printing(benchNet),
}

func printing[T any](run func(args []string) (T, error)) func([]string) error {
	return func(args []string) error {
		figures, err := run(args)
		if err != nil {
			return err
		}
		return json.NewEncoder(os.Stdout).Encode(figures)
	}
}

func main() {
	if len(os.Args) < 2 || benchmarks[os.Args[1]] == nil {
		fmt.Fprintln(os.Stderr, "usage: go run ./bench", strings.Join(slices.Sorted(maps.Keys(benchmarks)), "|"))
		os.Exit(2)
	}
	if err := benchmarks[os.Args[1]](os.Args[2:]); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}
