package cascade

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// The names of OpenCV's cascades for faces.
const (
	frontalName  = "haarcascade_frontalface_alt2.xml"
	fallbackName = "haarcascade_frontalface_default.xml"
	profileName  = "haarcascade_profileface.xml"
)

// Find returns the path of a cascade for frontal faces.
func Find() (string, error) {
	program, _ := os.Executable() // It is empty where the system cannot tell.
	return find(slices.Concat(programFolders(program), installFolders(installPrefixes()), moduleFolders()))
}

// find searches folders in order. The better cascade wins over the earlier folder.
func find(folders []string) (string, error) {
	for _, name := range []string{frontalName, fallbackName} {
		for _, folder := range folders {
			if path := filepath.Join(folder, name); isRegular(path) {
				return path, nil
			}
		}
	}
	return "", fmt.Errorf("%s: not found: install OpenCV's data (on Debian, opencv-data), or name a cascade file", frontalName)
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// programFolders are where an archive and an installed package keep their cascades.
func programFolders(program string) []string {
	if program == "" {
		return nil
	}
	if target, err := filepath.EvalSymlinks(program); err == nil {
		program = target
	}
	dir := filepath.Dir(program)
	return []string{filepath.Join(dir, "cascades"), filepath.Join(dir, "../share/flinch/cascades")}
}

func installFolders(prefixes []string) []string {
	var folders []string
	for _, prefix := range prefixes {
		for _, data := range []string{
			"share/opencv4", "share/OpenCV", "share/opencv", "etc", "Library/etc",
			"opt/opencv@4/share/opencv4", "share/opencv5",
		} {
			folders = append(folders, filepath.Join(prefix, data, "haarcascades"))
		}
	}
	return folders
}

func installPrefixes() []string {
	var prefixes []string
	if dir := os.Getenv("OPENCV_DIR"); dir != "" {
		// On Windows it is usually build\x64\vc16, or the lib folder in that.
		prefixes = append(prefixes, dir, filepath.Join(dir, "../.."), filepath.Join(dir, "../../.."))
	}
	for _, variable := range []string{"CONDA_PREFIX", "HOMEBREW_PREFIX"} {
		if dir := os.Getenv(variable); dir != "" {
			prefixes = append(prefixes, dir)
		}
	}
	return append(prefixes,
		"/usr", "/usr/local", "/opt/homebrew", "/home/linuxbrew/.linuxbrew", "/opt/local", `C:\opencv\build\install`)
}

// moduleFolders are the data folders of each version of gocv in the Go module cache.
func moduleFolders() []string {
	cache := moduleCache()
	if cache == "" {
		return nil
	}
	parent := filepath.Join(cache, "gocv.io", "x")
	versions, _ := os.ReadDir(parent) // There are none where gocv was never downloaded.
	var folders []string
	for _, version := range versions {
		folders = append(folders, filepath.Join(parent, version.Name(), "data"))
	}
	return folders
}

// moduleCache works out GOMODCACHE as the go command does, without running it.
func moduleCache() string {
	if cache := goEnv("GOMODCACHE"); cache != "" {
		return cache
	}
	if paths := filepath.SplitList(goEnv("GOPATH")); len(paths) > 0 {
		return filepath.Join(paths[0], "pkg", "mod")
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return ""
	}
	return filepath.Join(home, "go", "pkg", "mod")
}

// goEnv returns a variable from the environment, or else as `go env -w` saved it.
func goEnv(name string) string {
	if value := os.Getenv(name); value != "" {
		return value
	}
	file := os.Getenv("GOENV")
	if file == "" {
		config, err := os.UserConfigDir()
		if err != nil {
			return ""
		}
		file = filepath.Join(config, "go", "env")
	}
	saved, _ := os.ReadFile(file) // Most people have saved nothing.
	for line := range strings.Lines(string(saved)) {
		if value, ok := strings.CutPrefix(line, name+"="); ok {
			return strings.TrimSpace(value)
		}
	}
	return ""
}
