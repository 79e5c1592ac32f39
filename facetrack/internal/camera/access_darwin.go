//go:build cgo && !nocamera

package camera

/*
#cgo CFLAGS: -x objective-c
#cgo LDFLAGS: -framework AVFoundation -framework Foundation
#import <AVFoundation/AVFoundation.h>
#include <pthread.h>

static int access_undecided(void) {
    return [AVCaptureDevice authorizationStatusForMediaType:AVMediaTypeVideo] == AVAuthorizationStatusNotDetermined;
}

static int access_granted(void) {
    return [AVCaptureDevice authorizationStatusForMediaType:AVMediaTypeVideo] == AVAuthorizationStatusAuthorized;
}

static void ask_once(void) {
    static dispatch_once_t once;
    dispatch_once(&once, ^{
        [AVCaptureDevice requestAccessForMediaType:AVMediaTypeVideo completionHandler:^(BOOL granted) {}];
    });
}

// A program with a window serves the main queue each time that it polls for events.
static void ask_on_main_thread(void) {
    if (pthread_main_np()) {
        ask_once();
    } else {
        dispatch_async(dispatch_get_main_queue(), ^{ ask_once(); });
    }
}
*/
import "C"

import (
	"errors"
	"time"
)

// NativeName names the interface through which [Native] captures.
const NativeName = "AVFoundation"

const (
	mainThreadTimeout = 2 * time.Second
	answerTimeout     = time.Minute
	answerPoll        = 100 * time.Millisecond
)

var errUnanswered = errors.New("macOS is asking whether this program may use it: answer its question")

// knownRefusal reads the player's earlier answer, without asking for one.
func knownRefusal() error {
	if C.access_granted() == 0 && C.access_undecided() == 0 {
		return ErrForbidden
	}
	return nil
}

// requestAccess has macOS ask the player, if it never has, and waits for the answer.
func requestAccess(string) error {
	if C.access_undecided() != 0 {
		C.ask_on_main_thread()
	}
	if !decidedWithin(mainThreadTimeout) {
		C.ask_once() // This does something only in a program whose main thread serves no queue.
	}
	if !decidedWithin(answerTimeout) {
		return errUnanswered
	}
	return knownRefusal()
}

func decidedWithin(timeout time.Duration) bool {
	deadline := time.Now().Add(timeout)
	for C.access_undecided() != 0 {
		if time.Now().After(deadline) {
			return false
		}
		time.Sleep(answerPoll)
	}
	return true
}
