package modelfile

import (
	"errors"

	"github.com/flinch-game/flinch/assets/model"
)

func readOBJ(*source, []byte) (*model.Model, error) { return nil, errors.ErrUnsupported }
