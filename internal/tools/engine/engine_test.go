package engine

import (
	"errors"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"
)

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
		t.Fatal(err)
	}
}

func TestEachPlaceIsTriedOnceThoseBeforeItAreGone(t *testing.T) {
	root := t.TempDir()
	at := func(name string) string { return filepath.Join(root, name) }
	places := []string{"archive/source", "variable", "here", "home/bin/source", "home/share/flinch/source", "home", "built"}
	for _, place := range places {
		write(t, at(place+"/go.mod"), "module "+Module+"\n")
	}
	write(t, at("archive/source/VERSION"), "v1.2.0\n")
	write(t, at("here/deep/go.mod"), "module example.com/plugin\n")
	t.Chdir(at("here/deep"))
	t.Setenv(Variable, at("variable"))
	flag := "../../archive"
	program := Program{File: at("home/bin/flinch"), BuiltFrom: at("built"), Version: "v1.0.0"}

	for _, place := range places {
		want := Source{Dir: at(place)}
		if flag != "" {
			want.Version = "v1.2.0"
		}
		if got, err := Find(flag, program); got != want || err != nil {
			t.Fatalf("want %s, got %+v, %v", place, got, err)
		}
		write(t, at(place+"/go.mod"), "")
		if place == "variable" {
			if _, err := Find(flag, program); err == nil || !strings.HasPrefix(err.Error(), Variable+"=") {
				t.Errorf("a variable that leads nowhere gives %v", err)
			}
			t.Setenv(Variable, "")
		}
		flag = ""
	}
	if got, err := Find("", program); got != (Source{Version: "v1.0.0"}) || err != nil {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestOnlyAnUntaggedCommitOfACheckoutIsNotWorthFetching(t *testing.T) {
	const pseudo = "v0.0.0-20270104112157-0123456789ab"
	checkout := &debug.BuildInfo{Settings: []debug.BuildSetting{{Key: "vcs.revision", Value: "0123456789abcdef0123"}}}
	if !isLocalCommit(checkout, pseudo) {
		t.Error("an untagged commit would be fetched")
	}
	if isLocalCommit(checkout, "v1.2.0") || isLocalCommit(&debug.BuildInfo{}, pseudo) {
		t.Error("a release, or a commit that Go has fetched before, would not be fetched")
	}
}
