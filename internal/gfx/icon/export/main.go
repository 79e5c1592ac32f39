// Export writes the icon into a folder, for the archives: SIZE.png for each size, and all of them in flinch.ico.
// It writes the logo there too, as logo.svg.
package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image/png"
	"log"
	"os"
	"path/filepath"

	"github.com/flinch-game/flinch/internal/gfx/icon"
)

var sizes = []int{16, 24, 32, 48, 64, 128, 256}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: export FOLDER")
	}
	if err := export(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

// export writes an ICO file as a heading, an entry for each picture, and then the pictures.
func export(folder string) error {
	const headingBytes, entryBytes, kindIcon, planes, bitsPerPixel = 6, 16, 1, 1, 32
	ico := []byte{0, 0, kindIcon, 0, byte(len(sizes)), 0}
	var pictures []byte
	for _, size := range sizes {
		var picture bytes.Buffer
		if err := png.Encode(&picture, icon.Draw(size)); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(folder, fmt.Sprint(size, ".png")), picture.Bytes(), 0o666); err != nil {
			return err
		}
		ico = append(ico, byte(size), byte(size), 0, 0, planes, 0, bitsPerPixel, 0) // a side of 0 means 256
		ico = binary.LittleEndian.AppendUint32(ico, uint32(picture.Len()))
		ico = binary.LittleEndian.AppendUint32(ico, uint32(headingBytes+entryBytes*len(sizes)+len(pictures)))
		pictures = append(pictures, picture.Bytes()...)
	}
	if err := os.WriteFile(filepath.Join(folder, "logo.svg"), []byte(icon.LogoSVG()), 0o666); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, "flinch.ico"), append(ico, pictures...), 0o666)
}
