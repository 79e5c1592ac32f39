package input

import (
	"encoding/binary"
	"os"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
)

const (
	guid        = "03000000aaaa0000bbbb000001010000"
	goodMapping = guid + ",Test pad,a:b0,dpup:h0.1,lefttrigger:+a2,lefty:a1~,"
)

func inUTF16(text string, order binary.AppendByteOrder) string {
	var encoded []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		encoded = order.AppendUint16(encoded, unit)
	}
	return string(encoded)
}

func TestMappingsAreReadHoweverTheFileWasSaved(t *testing.T) {
	for name, text := range map[string]string{
		"plain":             goodMapping + "platform:Linux,\n",
		"BOM and CRLF":      "\ufeff" + goodMapping + "\r\n\r\n",
		"UTF-16":            inUTF16("# pads\r\n"+goodMapping+"\r\n", binary.LittleEndian),
		"big-endian UTF-16": inUTF16(goodMapping, binary.BigEndian),
		"spaces":            "  " + strings.ReplaceAll(goodMapping, ",", " , "),
		"SDL's extras":      goodMapping + "+rightx:b7,paddle1:b20,crc:1234,guide:,",
		"among others":      "xinput,XInput,a:b0,\n" + guid + ",Other,a:b1,platform:Windows,\n" + goodMapping,
	} {
		mappings, problems := cleanMappings([]byte(text), "Linux")
		if diff := cmp.Diff([]string{goodMapping}, mappings); diff != "" || problems != nil {
			t.Errorf("%s: problems %v\n%s", name, problems, diff)
		}
	}
}

func TestABrokenMappingIsReportedByLineAndTheRestAreKept(t *testing.T) {
	for _, broken := range []string{
		"<!DOCTYPE html>", guid[1:] + ",Short,a:b0,", guid, guid + ",No controls,", guid + ",Pad,a:q0,", guid + ",Pad,a:b256,",
		guid + ",Pad,dpup:h0",
	} {
		mappings, problems := CleanMappings([]byte("# pads\r\n" + broken + "\r\n" + goodMapping))
		if len(mappings) != 1 || len(problems) != 1 || !strings.HasPrefix(problems[0].Error(), "line 2: ") {
			t.Errorf("%q gave %q and %v", broken, mappings, problems)
		}
	}
}

func TestTheCommunityDatabaseLoadsWithoutAProblem(t *testing.T) {
	text, err := os.ReadFile("../../../../shared/data/gamepad/gamecontrollerdb.txt")
	if err != nil {
		t.Skipf("the public test data is absent: %v", err)
	}
	for _, platform := range platformNames {
		mappings, problems := cleanMappings(text, platform)
		want := strings.Count(string(text), "platform:"+platform) - 1 // At most one is the xinput line.
		if len(mappings) < want || problems != nil {
			t.Errorf("%s: %d mappings of %d, and problems %v", platform, len(mappings), want, problems)
		}
	}
}

func FuzzCleanMappingsPassesOnlyWhatGLFWCanParse(f *testing.F) {
	f.Add([]byte(goodMapping))
	f.Add([]byte(inUTF16(goodMapping, binary.LittleEndian)))
	f.Add([]byte(guid + "," + strings.Repeat("é\x00", 200) + strings.Repeat(",a:b1", 300)))
	shape := regexp.MustCompile(`^[[:xdigit:]]{32},([^,\x00\r\n]*),([a-z]+:[+-]?[abh][0-9.]+~?,)+$`)
	f.Fuzz(func(t *testing.T, text []byte) {
		mappings, _ := CleanMappings(text)
		for _, mapping := range mappings {
			const glfwLineBuffer = 1024
			parts := shape.FindStringSubmatch(mapping)
			if parts == nil || len(parts[1]) > maxPadName || len(mapping) >= glfwLineBuffer {
				t.Errorf("passed %q", mapping)
			}
		}
	})
}

func TestATriggerOnTheNegativeHalfOfAnAxisIsInvertedForGLFW(t *testing.T) {
	got, err := cleanMapping(guid+",Pad,dpup:-a1,lefttrigger:+a2,righttrigger:-a2,", "")
	if want := guid + ",Pad,dpup:-a1,lefttrigger:+a2,righttrigger:-a2~,"; got != want || err != nil {
		t.Errorf("got %q and %v", got, err)
	}
}
