package modelfile

// gltfFile is as much of glTF's JSON as is read. A pointer is a value that may be left out, and whose default is not zero.
type gltfFile struct {
	Asset              struct{ Version string }
	ExtensionsRequired []string
	Scene              int
	Scenes             []struct{ Nodes []int }
	Nodes              []gltfNode
	Meshes             []struct{ Primitives []gltfPrimitive }
	Skins              []gltfSkin
	Animations         []gltfAnimation
	Materials          []gltfMaterial
	Textures           []struct{ Source, Sampler *int }
	Samplers           []struct{ MagFilter int }
	Images             []gltfImage
	Accessors          []gltfAccessor
	BufferViews        []struct{ Buffer, ByteOffset, ByteLength, ByteStride int }
	Buffers            []struct{ URI string }
}

type gltfNode struct {
	Name        string
	Children    []int
	Mesh, Skin  *int
	Matrix      *[16]float32
	Translation [3]float32
	Rotation    [4]float32
	Scale       *[3]float32
}

type gltfPrimitive struct {
	Attributes              map[string]int
	Indices, Material, Mode *int
	Targets                 []struct{}
}

// The modes of a primitive that have a surface.
const (
	gltfTriangles = 4
	gltfStrip     = 5
	gltfFan       = 6
)

type gltfSkin struct {
	Joints              []int
	InverseBindMatrices *int
}

type gltfAnimation struct {
	Name     string
	Samplers []struct {
		Input, Output int
		Interpolation string
	}
	Channels []struct {
		Sampler int
		Target  struct {
			Node *int
			Path string
		}
	}
}

type gltfMaterial struct {
	Name, AlphaMode      string
	AlphaCutoff          *float32
	DoubleSided          bool
	PBRMetallicRoughness struct {
		BaseColorFactor                            *[4]float32
		MetallicFactor, RoughnessFactor            *float32
		BaseColorTexture, MetallicRoughnessTexture *gltfTexture
	}
	EmissiveFactor                 [3]float32
	NormalTexture, EmissiveTexture *gltfTexture
	Extensions                     struct {
		Emission     struct{ EmissiveStrength *float32 }  `json:"KHR_materials_emissive_strength"`
		Transmission struct{ TransmissionFactor float32 } `json:"KHR_materials_transmission"`
		Unlit        *struct{}                            `json:"KHR_materials_unlit"`
		Glossy       *struct {
			DiffuseFactor  *[4]float32
			DiffuseTexture *gltfTexture
		} `json:"KHR_materials_pbrSpecularGlossiness"`
	}
}

// gltfTexture is a material's use of a texture.
type gltfTexture struct {
	Index, TexCoord int
	Scale           *float32 // of a normal map's slopes
	Extensions      struct {
		Transform struct {
			Offset   [2]float32
			Rotation float32
			Scale    *[2]float32
			TexCoord *int
		} `json:"KHR_texture_transform"`
	}
}

type gltfImage struct {
	URI        string
	BufferView *int
}

type gltfAccessor struct {
	gltfSpan
	Type       string
	Count      int
	Normalized bool
	Sparse     struct {
		Count           int
		Indices, Values gltfSpan
	}
}

// gltfSpan is where some numbers are stored, and how.
type gltfSpan struct {
	BufferView                *int
	ByteOffset, ComponentType int
}

// valueOr returns an optional value from the file, or else its default.
func valueOr[T any](value *T, fallback T) T {
	if value == nil {
		return fallback
	}
	return *value
}
