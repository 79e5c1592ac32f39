package vehicles

import (
	"strconv"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/described"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/vehiclesim"
)

func contentKind() plugins.ContentKind {
	return plugins.ContentKind{
		Name: "vehicle", Folder: vehiclesim.Folder, Extensions: []string{".toml"},
		AffectsRules: true,
		Inspect:      inspect, InspectAlone: true,
	}
}

// inspect reports the numbers that a vehicle's file gives. Simulate checks them afterwards.
func inspect(in plugins.Inspection) (plugins.Report, error) {
	read, err := described.Read(in.Content, vehiclesim.Folder, vehiclesim.FileVersion, readNumbers)
	if len(read) == 0 {
		return plugins.Report{}, err
	}
	return read[0], nil
}

func readNumbers(d described.File) (plugins.Report, error) {
	_, warnings := d.Model()
	values := map[string]float32{}
	for _, key := range d.Unread() {
		if number, err := strconv.ParseFloat(d.Scalar(key), 32); err == nil && key != "title" && key != "colour" {
			values[key] = float32(number)
		}
	}
	return plugins.Report{Values: values, Warnings: warnings}, nil
}
