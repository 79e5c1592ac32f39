//go:build cgo

package speaker

/*
#cgo pkg-config: alsa
#include <alsa/asoundlib.h>

static void hush(const char *file, int line, const char *function, int code, const char *format, ...) {}

static int probe(void) {
	snd_lib_error_set_handler(hush);
	snd_pcm_t *device;
	int code = snd_pcm_open(&device, "default", SND_PCM_STREAM_PLAYBACK, SND_PCM_NONBLOCK);
	return code < 0 ? code : snd_pcm_close(device);
}
*/
import "C"

import "fmt"

// Probe tries the default device. The driver under beep can be started only once, and with
// no default it tries every other, each of which fills the terminal with complaints.
func Probe() error {
	if code := C.probe(); code < 0 {
		return fmt.Errorf("%w (ALSA says %q): connect one, or with PulseAudio or PipeWire install their ALSA plugin", errNoDevice, C.GoString(C.snd_strerror(code)))
	}
	return nil
}
