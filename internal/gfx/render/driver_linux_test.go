//go:build cgo

package render

import (
	"bufio"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/gfx/gpu"
	"github.com/flinch-game/flinch/internal/platform/window"
	"github.com/flinch-game/flinch/scene"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newRenderer returns a renderer on a display of its own, and the list of its warnings.
func newRenderer(t *testing.T) (*Renderer, *[]string) {
	if _, err := exec.LookPath("Xvfb"); err != nil {
		t.Skip("Xvfb is not installed")
	}
	runtime.LockOSThread()
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "64x64x24", "-nolisten", "tcp")
	server.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	ready, err := server.StdoutPipe()
	must(t, err)
	must(t, server.Start())
	t.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGTERM)
		_ = server.Wait()
	})
	number, err := bufio.NewReader(ready).ReadString('\n')
	must(t, err)
	t.Setenv("DISPLAY", ":"+strings.TrimSpace(number))
	t.Setenv("LIBGL_ALWAYS_SOFTWARE", "1")
	t.Setenv("MESA_SHADER_CACHE_DISABLE", "true")
	w, err := window.Open(window.Options{Width: 16, Height: 16, Hidden: true})
	must(t, err)
	t.Cleanup(w.Close)
	var warnings []string
	r, err := New(func(err error) { warnings = append(warnings, err.Error()) })
	must(t, err)
	return r, &warnings
}

func TestUniformBuffersHaveTheirStorageBeforeTheFirstFrame(t *testing.T) {
	newRenderer(t)
	for name, binding := range map[string]uint32{"frame": frameBinding, "instance": instanceBinding} {
		var buffer, size int32
		gl.GetIntegeri_v(gl.UNIFORM_BUFFER_BINDING, binding, &buffer)
		gl.BindBuffer(gl.UNIFORM_BUFFER, uint32(buffer))
		gl.GetBufferParameteriv(gl.UNIFORM_BUFFER, gl.BUFFER_SIZE, &size)
		if size == 0 {
			t.Errorf("the %s buffer is empty", name)
		}
	}
}

func TestASurfaceIsReadTopRowFirst(t *testing.T) {
	newRenderer(t)
	var s surface
	must(t, s.allocate(surfaceFormat{width: 3, height: 5, format: gpu.RGBA8}))
	gl.Enable(gl.SCISSOR_TEST)
	for y := range s.height {
		gl.Scissor(0, y, s.width, 1)
		gl.ClearColor(float32(y)/255, 0, 0, 0)
		gl.Clear(gl.COLOR_BUFFER_BIT)
	}
	img := s.read()
	for y := range 5 {
		if got := img.RGBAAt(2, y); int(got.R) != 4-y || got.A != 255 {
			t.Errorf("row %d is %v", y, got)
		}
	}
}

func TestARefusedEngineShaderLowersTheQualityAndNoModIsBlamed(t *testing.T) {
	r, warnings := newRenderer(t)
	original := presets
	t.Cleanup(func() { presets = original })
	presets[scene.High].program = "missing"
	presets[scene.Medium].program = "missing"
	s := &scene.Scene{Camera: scene.Camera{FOV: 1}}
	shader := s.Shaders.Add(&scene.Program{GLSL: assets.GLSL{Name: "mod.glsl", Text: "void material(inout Surface s) {}"}})
	s.Objects = append(s.Objects, scene.Object{Mesh: s.Meshes.Add(triangle()), Material: s.Materials.Add(scene.Finish{Shader: shader})})
	for range 2 {
		s.Quality = scene.High
		_, err := r.Picture(s, 16, 16)
		must(t, err)
		if s.Quality != scene.Low || r.MaxQuality() != scene.Low {
			t.Errorf("the quality is %d, of at most %d", s.Quality, r.MaxQuality())
		}
	}
	if len(*warnings) != 1 || !strings.Contains((*warnings)[0], `"missing"`) || len(r.programs.broken) > 0 {
		t.Errorf("it said %q", *warnings)
	}
	presets[scene.Low].program = "missing"
	if _, err := r.Picture(s, 16, 16); err == nil || !strings.Contains(err.Error(), "update the driver") {
		t.Errorf("with nothing lower to try, got %v", err)
	}
}

func triangle() *model.Mesh {
	return &model.Mesh{Vertices: []model.Vertex{{At: geom.V(0, 0, -2)}, {At: geom.V(1, 0, -2)}, {At: geom.V(0, 1, -2)}}, Indices: []uint32{0, 1, 2}}
}
