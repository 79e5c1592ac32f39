package shaders

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// maxFlatArray is the length of the longest uniform array that is passed as a varying. A program has 32 varyings in all.
const maxFlatArray = 12

var (
	frameBlock   = regexp.MustCompile(`(?s)uniform Frame \{.*?\};`)
	blockMember  = regexp.MustCompile(`(?m)^ +(float|vec[234]) (\w+)(\[(\d+)\])?;`)
	plainUniform = regexp.MustCompile(`(?m)^uniform (float|vec[234]) (\w+)(\[(\d+)\])?;`)
	identifier   = regexp.MustCompile(`\w+`)
)

// WithFlatUniforms returns an equivalent program whose vertex shader hands the fragment shader its uniforms as flat
// varyings. In a fragment shader, llvmpipe gathers a uniform anew for each pixel, which costs ten times as much as a flat
// varying and takes a third of all its time. The linker drops the varyings that are not used.
//
// The result may fail to link where the original would not, as with too many varyings. The original is then used.
func WithFlatUniforms(vertex, fragment Source) (flatVertex, flatFragment Source) {
	var inputs, outputs, copies strings.Builder
	renamed := map[string]bool{}
	for _, declared := range uniformsOf(fragment.Text) {
		declaration, kind, name, size := declared[0], declared[1], declared[2], declared[3]
		if length, _ := strconv.Atoi(declared[4]); length > maxFlatArray || renamed[name] {
			continue
		}
		renamed[name] = true
		if !strings.Contains(vertex.Text, declaration) {
			fmt.Fprintf(&outputs, "uniform %s %s%s;\n", kind, name, size)
		}
		fmt.Fprintf(&inputs, "flat in %s flat_%s%s;\n", kind, name, size)
		fmt.Fprintf(&outputs, "flat out %s flat_%s%s;\n", kind, name, size)
		fmt.Fprintf(&copies, "flat_%s = %[1]s;\n", name)
	}

	version, body, _ := strings.Cut(fragment.Text, "\n")
	block := frameBlock.FindString(body)
	body = strings.Replace(body, block, "", 1)
	body = plainUniform.ReplaceAllStringFunc(body, func(declaration string) string {
		if renamed[plainUniform.FindStringSubmatch(declaration)[2]] {
			return ""
		}
		return declaration
	})
	body = identifier.ReplaceAllStringFunc(body, func(name string) string {
		if renamed[name] {
			return "flat_" + name
		}
		return name
	})
	if block != "" {
		body = strings.Replace(body, "layout(std140) ", "layout(std140) "+block, 1)
	}
	flatFragment.Text = version + "\n" + inputs.String() + body
	flatVertex.Text = strings.Replace(vertex.Text, "void main()", "void transform()", 1) +
		outputs.String() + "void main() {\ntransform();\n" + copies.String() + "}\n"
	return flatVertex, flatFragment
}

// uniformsOf returns the declarations of a shader's float uniforms, as submatches of blockMember and plainUniform.
func uniformsOf(text string) [][]string {
	members := blockMember.FindAllStringSubmatch(frameBlock.FindString(text), -1)
	return append(members, plainUniform.FindAllStringSubmatch(text, -1)...)
}
