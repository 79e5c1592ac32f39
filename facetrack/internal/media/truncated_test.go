package media

import (
	"bytes"
	"testing"
)

func FuzzAContainerThatOverrunsAFileOverrunsAShorterOne(f *testing.F) {
	f.Add([]byte("RIFF\x20\x00\x00\x00AVI LIST and some more"))
	f.Add([]byte("\x00\x00\x00\x10ftypisom....\x00\x00\x00\x01mdat\x00\x00\x00\x00\x00\x00\x10\x00data"))
	f.Add([]byte("\x1a\x45\xdf\xa3\x83...\x18\x53\x80\x67\x01\x00\x00\x00\x00\x00\x10\x00 clusters"))
	f.Fuzz(func(t *testing.T, data []byte) {
		file := bytes.NewReader(data)
		if overruns(file, file.Size()+1) && !overruns(file, file.Size()) {
			t.Errorf("%q", data)
		}
	})
}
