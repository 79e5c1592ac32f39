package ffmpeg

import (
	"cmp"
	"encoding/json"
	"math"
	"strconv"
	"strings"

	"github.com/flinch-game/flinch/facetrack/internal/media"
)

// A report is what ffprobe says of a file's first video stream, and of its own version.
type report struct {
	Streams []struct {
		Codec       string `json:"codec_name"`
		AverageRate string `json:"avg_frame_rate"`
		BaseRate    string `json:"r_frame_rate"`
		Frames      string `json:"nb_frames"`
	}
	Format    struct{ Duration string }
	Libraries []struct {
		Name  string
		Major int
	} `json:"library_versions"`
}

func probe(path string) (report, error) {
	args := []string{
		"-of", "json", "-show_library_versions", "-select_streams", "v:0",
		"-show_entries", "stream=codec_name,avg_frame_rate,r_frame_rate,nb_frames:format=duration",
	}
	text, err := command("ffprobe", append(args, input(path)...)...).Output()
	if err != nil {
		return report{}, media.ErrNotVideo
	}
	return parseReport(text)
}

func parseReport(text []byte) (report, error) {
	var r report
	if json.Unmarshal(text, &r) != nil || len(r.Streams) == 0 {
		return report{}, media.ErrNotVideo
	}
	return r, nil
}

// header estimates the number of frames from the duration, where the container does not count them.
func (r report) header() media.Header {
	stream := r.Streams[0]
	rate := cmp.Or(number(stream.AverageRate), number(stream.BaseRate))
	frames := cmp.Or(number(stream.Frames), math.Round(number(r.Format.Duration)*rate))
	return media.Header{Codec: stream.Codec, Rate: rate, Frames: frames}
}

// syncOption returns the name of the option that keeps ffmpeg from dropping and repeating frames. Version 6, whose
// libavformat is 60, deprecated the older name.
func (r report) syncOption() string {
	for _, library := range r.Libraries {
		if library.Name == "libavformat" && library.Major < 60 {
			return "-vsync"
		}
	}
	return "-fps_mode"
}

// number reads a decimal or a fraction such as 30000/1001. It returns 0 for anything that is not positive and finite.
func number(text string) float64 {
	numerator, denominator, _ := strings.Cut(text, "/")
	above, _ := strconv.ParseFloat(numerator, 64)
	below, _ := strconv.ParseFloat(cmp.Or(denominator, "1"), 64)
	if value := above / below; value > 0 && !math.IsInf(value, 0) {
		return value
	}
	return 0
}
