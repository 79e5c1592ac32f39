//go:build cgo && !linux

package speaker

import (
	"encoding/binary"
	"fmt"
	"io"
	"runtime"
	"sync/atomic"

	"github.com/ebitengine/oto/v3"
)

const (
	otoPeriod  = 256 // frames
	frameBytes = 4 * channels
)

// otoBuffers returns the size of the driver's buffer, which is fixed, and the least size of the player's, in frames.
// Core Audio takes its samples in larger and less even bursts than WASAPI, above all over Bluetooth.
func otoBuffers() (driver, player int) {
	if runtime.GOOS == "darwin" {
		return 3072, 2048
	}
	return 1440, minBuffer
}

// otoContext is made once, since oto allows no second one. It follows the system's default device by itself.
var otoContext *oto.Context

// otoDevice is one of oto's players, which reads from a pipe into its own buffer.
type otoDevice struct {
	player *oto.Player
	buffer int // frames
	reader *io.PipeReader
	writer *io.PipeWriter
	bytes  []byte

	started, underrun atomic.Bool
}

func openDevice(rate, buffer int) (device, error) {
	driverBuffer, minPlayerBuffer := otoBuffers()
	if otoContext == nil {
		if !systemHasDevice() { // oto would play into nothing for good.
			return nil, fmt.Errorf("%w: connect one", errNoDevice)
		}
		context, ready, err := oto.NewContext(&oto.NewContextOptions{
			SampleRate: rate, ChannelCount: channels, Format: oto.FormatFloat32LE, BufferSize: duration(driverBuffer, rate),
		})
		if err != nil {
			return nil, err
		}
		<-ready
		otoContext = context
	}
	if err := otoContext.Err(); err != nil {
		return nil, err
	}
	d := &otoDevice{buffer: max(buffer, minPlayerBuffer)}
	d.reader, d.writer = io.Pipe()
	d.player = otoContext.NewPlayer(d)
	d.player.SetBufferSize(d.buffer * frameBytes)
	go d.player.Play() // It may wait for the buffer to fill.
	return d, nil
}

// Read hands samples to the player. If that has none left by then, oto has padded the driver's buffer with zeros.
func (d *otoDevice) Read(bytes []byte) (int, error) {
	n, err := d.reader.Read(bytes)
	if d.started.Swap(true) && d.player.BufferedSize() == 0 {
		d.underrun.Store(true)
	}
	return n, err
}

func (d *otoDevice) sizes() (buffer, period int) { return d.buffer, otoPeriod }

func (d *otoDevice) write(samples []float32) (underrun bool, err error) {
	d.bytes, err = binary.Append(d.bytes[:0], binary.LittleEndian, samples)
	if err != nil {
		return false, err
	}
	_, err = d.writer.Write(d.bytes)
	return d.underrun.Swap(false), err
}

func (d *otoDevice) close() {
	_ = d.writer.Close()
	_ = d.player.Close()
}
