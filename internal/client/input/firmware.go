package input

import (
	"math"
	"regexp"
	"strconv"
	"strings"
)

var (
	// SDL's GUID is eight little-endian words: bus, checksum of the name, vendor, 0, product, 0, version and driver.
	// A GUID of any other shape is made from the device's name, and has no version.
	versionedGUID = regexp.MustCompile(`^(....)....(....)0000(....)0000(..)(..)0000$`)

	sourceIndex = regexp.MustCompile(`:[+-]?([abh])(\d+)`)
)

// MappingForFirmware returns a mapping for a joystick, made from that of the same model with the nearest firmware
// version. The lines come from [CleanMappings], and a later one replaces an earlier one.
//
// The nearest version matters because Linux drivers set a high bit of the version when they change a pad's layout. The
// bus must match, because most pads have one layout on USB and another on Bluetooth.
func MappingForFirmware(j Joystick, lines []string) (mapping string, found bool) {
	model, version := parseGUID(j.GUID)
	if model == "" {
		return "", false
	}
	nearest := math.MaxInt
	for _, line := range lines {
		guid, rest, _ := strings.Cut(line, ",")
		otherModel, otherVersion := parseGUID(guid)
		distance := max(version-otherVersion, otherVersion-version)
		if otherModel == model && distance <= nearest && fits(rest, j) {
			nearest = distance
			mapping = j.GUID + "," + rest
		}
	}
	return mapping, mapping != ""
}

// parseGUID returns the bus, vendor and product as one string, which is empty if the GUID does not hold them.
func parseGUID(guid string) (model string, version int) {
	parts := versionedGUID.FindStringSubmatch(strings.ToLower(guid))
	if parts == nil {
		return "", 0
	}
	number, err := strconv.ParseUint(parts[5]+parts[4], 16, 16)
	if err != nil {
		return "", 0
	}
	return parts[1] + parts[2] + parts[3], int(number)
}

// fits reports whether a joystick has every button, axis and hat that a mapping names after the pad's name.
func fits(nameAndControls string, j Joystick) bool {
	_, controls, _ := strings.Cut(nameAndControls, ",")
	counts := map[string]int{"b": len(j.Buttons), "a": len(j.Axes), "h": len(j.Hats)}
	for _, match := range sourceIndex.FindAllStringSubmatch(controls, -1) {
		if index, err := strconv.Atoi(match[2]); err != nil || index >= counts[match[1]] {
			return false
		}
	}
	return true
}
