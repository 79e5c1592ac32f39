package transport

import (
	"fmt"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
)

func TestGamesThatJoinAtOnceKeepEachOthersServersAndAgreeOnOneKey(t *testing.T) {
	const count = 6
	known := KnownServers{File: filepath.Join(t.TempDir(), "new", "known"), Warn: func(err error) { t.Error(err) }}
	var trusted atomic.Int32
	var games sync.WaitGroup
	for i := range count {
		key := fmt.Sprint(fingerprintPrefix, i)
		games.Go(func() {
			if known.Trust("shared:1")(key) == nil {
				trusted.Add(1)
			}
			if err := known.Trust(fmt.Sprint("own:", i))(key); err != nil {
				t.Error(err)
			}
		})
	}
	games.Wait()
	if keys, err := known.read(); err != nil || len(keys) != count+1 || trusted.Load() != 1 {
		t.Errorf("%d keys were trusted for one address, and the file has %v, %v", trusted.Load(), keys, err)
	}
}
