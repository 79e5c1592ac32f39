package modelfile

import (
	"errors"

	"github.com/flinch-game/flinch/assets/model"
)

func readGLTF(*source, []byte) (*model.Model, error) { return nil, errors.ErrUnsupported }
