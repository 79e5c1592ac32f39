package modelfile

import (
	"errors"

	"github.com/flinch-game/flinch/assets/model"
)

func readMD5(*source, []byte) (*model.Model, error) { return nil, errors.ErrUnsupported }
