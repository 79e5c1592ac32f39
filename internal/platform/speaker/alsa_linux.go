//go:build cgo

package speaker

/*
#cgo pkg-config: alsa
#include <alsa/asoundlib.h>

static void ignore(const char *file, int line, const char *function, int code, const char *format, ...) {}

static int open_default(snd_pcm_t **pcm) {
	snd_lib_error_set_handler(ignore); // ALSA would print each failure to the terminal.
	return snd_pcm_open(pcm, "default", SND_PCM_STREAM_PLAYBACK, SND_PCM_NONBLOCK);
}
*/
import "C"

import (
	"errors"
	"fmt"
	"sync/atomic"
	"unsafe"
)

// stallMilliseconds is how long a device may take no samples before it counts as lost. Bluetooth takes seconds to wake.
const stallMilliseconds = 5000

// everOpened is whether ALSA's configuration has led to a device.
var everOpened atomic.Bool

// alsaDevice is ALSA's default device, behind which there may be PulseAudio, PipeWire or dmix.
type alsaDevice struct {
	pcm            *C.snd_pcm_t
	buffer, period C.snd_pcm_uframes_t
}

func openDevice(rate, buffer int) (device, error) {
	// ALSA looks for a running PulseAudio only as it reads its configuration, so that is read again until it works.
	// After that it is kept, or the game would seize the sound card while the server restarts.
	if !everOpened.Load() {
		C.snd_config_update_free_global()
	}
	var pcm *C.snd_pcm_t
	if code := C.open_default(&pcm); code < 0 { //nolint:gocritic // It objects to the pointer check that cgo generates.
		return nil, fmt.Errorf("%w (%w): connect one, or with PulseAudio or PipeWire install their ALSA plugin", errNoDevice, alsaError(code))
	}
	d := &alsaDevice{pcm: pcm}
	const allowResampling = 1
	latency := C.uint(duration(buffer, rate).Microseconds())
	code := C.snd_pcm_set_params(pcm, C.SND_PCM_FORMAT_FLOAT_LE, C.SND_PCM_ACCESS_RW_INTERLEAVED, channels, C.uint(rate), allowResampling, latency)
	if code >= 0 {
		code = C.snd_pcm_get_params(pcm, &d.buffer, &d.period)
	}
	if code < 0 {
		d.close()
		return nil, fmt.Errorf("the sound device refuses stereo at %d Hz (%w)", rate, alsaError(code))
	}
	everOpened.Store(true)
	return d, nil
}

func alsaError(code C.int) error {
	return fmt.Errorf("ALSA says %q", C.GoString(C.snd_strerror(code)))
}

func (d *alsaDevice) sizes() (buffer, period int) { return int(d.buffer), int(d.period) }

// write returns only when there is room for another period, so that the next samples are mixed as late as possible.
func (d *alsaDevice) write(samples []float32) (underrun bool, err error) {
	for {
		var code C.int
		if len(samples) > 0 {
			code = C.int(C.snd_pcm_writei(d.pcm, unsafe.Pointer(&samples[0]), C.snd_pcm_uframes_t(len(samples)/channels)))
			samples = samples[channels*max(code, 0):]
		}
		if code >= 0 || code == -C.EAGAIN {
			code = C.snd_pcm_wait(d.pcm, stallMilliseconds)
		}
		switch {
		case code == 0:
			return false, errors.New("the sound device takes no samples")
		case code < 0:
			const silently = 1
			if C.snd_pcm_recover(d.pcm, code, silently) < 0 {
				return false, alsaError(code)
			}
			return true, nil
		case len(samples) == 0:
			return false, nil
		}
	}
}

func (d *alsaDevice) close() { C.snd_pcm_close(d.pcm) }
