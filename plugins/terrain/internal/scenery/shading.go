package scenery

import (
	"embed"
	"image"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/terrain/internal/landscape"
	"github.com/flinch-game/flinch/scene"
)

//go:embed *.glsl
var glsl embed.FS

// shading holds the materials, and the textures and uniforms that their shaders read.
type shading struct {
	ground, props, grass, water scene.Material
	farProps                    scene.Material
	farGround                   scene.Material // for low quality

	terrainMap, noiseMap scene.Texture
	values               [4][4]float32 // as common.glsl names them
}

func (k *shading) present(sc *scene.Scene, materials plugins.Materials) {
	k.terrainMap, k.noiseMap = sc.Textures.Add(nil), sc.Textures.Add(nil)
	uniforms := []scene.Uniform{{Name: "terrainValues", Values: k.values[:]}, {Name: "terrainMap", Texture: k.terrainMap}, {Name: "noiseMap", Texture: k.noiseMap}}
	common, _ := glsl.ReadFile("common.glsl") // they are embedded
	shader := func(name string) scene.Shader {
		text, _ := glsl.ReadFile(name)
		return sc.Shaders.Add(&scene.Program{GLSL: assets.GLSL{Name: "terrain/" + name, Text: string(common) + string(text)}, Uniforms: uniforms})
	}
	matte := assets.Optics{Colour: colour.White, Roughness: 1, Tile: 1}
	propShape := shader("prop_shape.glsl")
	geomorph := shader("ground_shape.glsl")
	k.ground = sc.Materials.Add(scene.Finish{Optics: matte, Shape: geomorph, Shader: shader("ground.glsl")})
	k.farGround = sc.Materials.Add(scene.Finish{Optics: matte, Shape: geomorph, Shader: shader("ground_far.glsl"), Distant: true})
	k.props = sc.Materials.Add(scene.Finish{Optics: matte, Shape: propShape})
	k.farProps = sc.Materials.Add(scene.Finish{Optics: matte, Shape: propShape, Distant: true})
	k.grass = sc.Materials.Add(scene.Finish{Optics: matte, Shape: shader("grass_shape.glsl")})
	lake := assets.Optics{Colour: 0x1f7f9cff, Roughness: 0.1, Polish: 0.05, Transparency: 0.7}
	k.water = sc.Materials.Add(materials.Finish("lake", scene.Finish{Optics: lake, Shape: propShape, Shader: shader("lake.glsl")}))
}

func (k *shading) prepare(sc *scene.Scene, l *landscape.Land) {
	if painted := sc.Textures.Get(k.noiseMap); painted == nil {
		sc.Textures.Set(k.noiseMap, bakeNoiseMap())
	}
	terrainMap, cell := bakeTerrainMap(l)
	sc.Textures.Set(k.terrainMap, terrainMap)
	columns := float32(terrainMap.Rect.Dx())
	rows := float32(terrainMap.Rect.Dy())
	size := extent(l)
	k.values[0] = [4]float32{size.X / cell / columns, size.Z / cell / rows, 0.5 / columns, 0.5 / rows}
	k.values[1] = [4]float32{l.Origin.X, l.Origin.Z, 0.5 / size.X, 0.5 / size.Z}
	k.values[2] = [4]float32{l.Water, l.Snow, cell}
}

// setViewpoint tells the shaders where detail is measured from, which in a reflection is not where they see from.
func (k *shading) setViewpoint(from viewpoint, d *detail) {
	k.values[3] = [4]float32{from.x, from.aboveGround, from.z, d.grassFalloff}
}

// bakeTerrainMap returns the texture that the shaders call terrainMap, and the metres between its texels. Red and green are
// the normal's X and Z, blue is the trail, and alpha is the ambient occlusion from hollows and trees.
func bakeTerrainMap(l *landscape.Land) (*image.RGBA, float32) {
	const foldWidth, foldShade = 9, 1.3 // metres; and for each unit of slope out of it
	step := terrainMapStride(l)
	terrainMap := image.NewRGBA(image.Rect(0, 0, 1+(l.Columns-1)/step, 1+(l.Rows-1)/step))
	reach := max(1, int(foldWidth/l.Cell))
	texel := terrainMap.Pix
	for z := 0; z < l.Rows; z += step {
		row := l.Heights[z*l.Columns:]
		near := l.Heights[max(z-reach, 0)*l.Columns:]
		far := l.Heights[min(z+reach, l.Rows-1)*l.Columns:]
		for x := 0; x < l.Columns; x += step {
			normal := normalAt(&l.Ground, x, z, step)
			sunk := (near[x]+far[x]+row[max(x-reach, 0)]+row[min(x+reach, l.Columns-1)])/4 - row[x]
			texel[0], texel[1] = uint8(128+127*normal.X), uint8(128+127*normal.Z)
			texel[3] = uint8(255 * geom.Clamp(0.88-foldShade*sunk/(float32(reach)*l.Cell), 0.6, 1))
			if len(l.Trail) > 0 {
				texel[2] = l.Trail[z*l.Columns+x]
			}
			texel = texel[4:]
		}
	}
	cell := l.Cell * float32(step)
	for _, tree := range l.Trees {
		darken(terrainMap, tree.At.Sub(l.Origin).Scale(1/cell), 0.45*tree.Size/cell)
	}
	return terrainMap, cell
}

// terrainMapStride returns how many of the ground's points lie between two texels of the terrain map.
func terrainMapStride(l *landscape.Land) int {
	const maxTexels = 2048 // a side
	return 1 + (max(l.Columns, l.Rows)-2)/maxTexels
}

// darken shades the ground under a tree, which far off has no other shadow.
func darken(terrainMap *image.RGBA, at geom.Vec3, radius float32) {
	const darkness, darkest = 0.3, 130
	within := image.Rect(int(at.X-radius), int(at.Z-radius), int(at.X+radius)+1, int(at.Z+radius)+1).Intersect(terrainMap.Rect)
	for z := within.Min.Y; z < within.Max.Y; z++ {
		for x := within.Min.X; x < within.Max.X; x++ {
			light := &terrainMap.Pix[terrainMap.PixOffset(x, z)+3]
			cover := 1 - geom.Ease(0, radius, geom.V(float32(x), at.Y, float32(z)).Dist(at))
			*light = max(uint8(float32(*light)*(1-darkness*cover)), darkest)
		}
	}
}

// bakeNoiseMap returns the tiling noise texture that the shaders call noiseMap. Red is broad patches, green is fine
// grain, and blue and alpha are the slopes of crags.
func bakeNoiseMap() *image.RGBA {
	const side = 256
	layered := func(x, z, from, to int, fade float32) float32 {
		var sum, weights float32
		for period, weight := from, float32(1); period <= to; period, weight = 2*period, weight*fade {
			sum += weight * (tilingNoise(float32(x*period)/side, float32(z*period)/side, period) - 0.5)
			weights += weight * weight
		}
		return sum / geom.Sqrt(weights)
	}
	crags := make([]float32, side*side)
	for i := range crags {
		crags[i] = geom.Abs(layered(i%side, i/side, 8, 32, 0.5))
	}
	img := image.NewRGBA(image.Rect(0, 0, side, side))
	for i := range crags {
		x, z := i%side, i/side
		alongX, alongZ := crags[z*side+(x+1)%side]-crags[i], crags[(i+side)%len(crags)]-crags[i]
		for channel, value := range [...]float32{layered(x, z, 4, 64, 0.7), layered(x, z, 32, 128, 1.2), 6 * alongX, 6 * alongZ} {
			img.Pix[4*i+channel] = uint8(255 * geom.Clamp(0.5+0.8*value, 0, 1))
		}
	}
	return img
}
