package builder

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/internal/host/manifest"
	"github.com/flinch-game/flinch/internal/tools/engine"
)

// describe returns the game's manifest. Its checksums depend on the source alone, and not on the platform, the build
// tags, the style of line endings or the way in which a module was fetched.
func (j *job) describe(ctx context.Context) (m manifest.Manifest, err error) {
	args := []string{"-deps", "-tags=", "--", engine.Module + "/app", engine.Module + "/stock"}
	for _, p := range j.packages {
		args = append(args, p.path)
	}
	listed, err := j.list(ctx, []string{"GOOS=linux", "GOARCH=amd64", "CGO_ENABLED=0"}, args...)
	if err != nil {
		return m, err
	}
	byPath := map[string]listedPackage{}
	for _, p := range listed {
		byPath[p.ImportPath] = p
	}

	m.Source = j.Engine.Dir
	m.Engine = manifest.Origin{Module: engine.Module, Version: j.engine.version}
	engineCode := slices.Concat(byPath[engine.Module+"/app"].Deps, byPath[engine.Module+"/stock"].Deps, []string{engine.Module + "/stock"})
	m.Engine.Sum, err = sumPackages(byPath, engineCode, func(p listedPackage) bool { return p.Module.Path == engine.Module })
	if err != nil {
		return m, err
	}
	for _, p := range j.packages {
		// The engine's dependencies are left out, since a plugin that only draws may raise their versions.
		sum, err := sumPackages(byPath, append(byPath[p.path].Deps, p.path), func(p listedPackage) bool {
			return p.Module.Path != "" && !slices.Contains(engineCode, p.ImportPath) && !j.engine.requires(p.Module.Path)
		})
		if err != nil {
			return m, p.module.errorf("%w", err)
		}
		m.Packages = append(m.Packages, manifest.Origin{Module: p.module.path(), Version: p.module.version, Sum: sum})
	}
	return m, nil
}

func (m *module) requires(path string) bool {
	return slices.ContainsFunc(m.file.Require, func(r moduleVersion) bool { return r.Path == path })
}

// sumPackages returns a checksum of the code and the embedded files of those packages that count.
func sumPackages(byPath map[string]listedPackage, paths []string, counts func(listedPackage) bool) (string, error) {
	hash := sha256.New()
	for _, path := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		p := byPath[path]
		if !counts(p) {
			continue
		}
		names, err := sourceFiles(p.Dir)
		if err != nil {
			return "", err
		}
		for _, name := range append(names, p.EmbedFiles...) {
			data, err := os.ReadFile(filepath.Join(p.Dir, name))
			if err != nil {
				return "", err
			}
			fmt.Fprintf(hash, "%s/%s %x\n", path, name, sha256.Sum256(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))))
		}
	}
	return hex.EncodeToString(hash.Sum(nil)[:6]), nil
}

var sourceExtensions = []string{".go", ".s", ".c", ".cc", ".cpp", ".h"}

// sourceFiles lists a package's code for every platform, without its tests.
func sourceFiles(dir string) (names []string, err error) {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		name := entry.Name()
		ignored := entry.IsDir() || name[0] == '.' || name[0] == '_' || strings.HasSuffix(name, "_test.go")
		if !ignored && slices.Contains(sourceExtensions, filepath.Ext(name)) {
			names = append(names, name)
		}
	}
	return names, err
}
