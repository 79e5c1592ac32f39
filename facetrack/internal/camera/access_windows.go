//go:build cgo && !nocamera

package camera

/*
#cgo LDFLAGS: -lole32 -lstrmiids
#define COBJMACROS
#include <dshow.h>

// Creates the capture filter of the camera with this display name, and releases it again.
static HRESULT try_filter(const wchar_t *name) {
    CoInitializeEx(NULL, COINIT_MULTITHREADED);
    IBindCtx *context;
    HRESULT result = CreateBindCtx(0, &context);
    if (FAILED(result)) return result;

    IMoniker *moniker;
    ULONG parsed;
    result = MkParseDisplayName(context, name, &parsed, &moniker);
    IBindCtx_Release(context);
    if (FAILED(result)) return result;

    IBaseFilter *filter;
    result = IMoniker_BindToObject(moniker, NULL, NULL, &IID_IBaseFilter, (void **)&filter);
    IMoniker_Release(moniker);
    if (SUCCEEDED(result)) IBaseFilter_Release(filter);
    return result;
}
*/
import "C"

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

// NativeName names the interface through which [Native] captures.
const NativeName = "DirectShow"

// knownRefusal is nil, since Windows tells of a refusal only when a camera is opened.
func knownRefusal() error { return nil }

// requestAccess must come before mediadevices opens a camera. That crashes if the camera's filter cannot be
// created, as when the privacy settings forbid it or a virtual camera's program has been removed.
func requestAccess(label string) error {
	name, err := windows.UTF16PtrFromString(label)
	if err != nil {
		return errNoPicture
	}
	switch result := C.try_filter((*C.wchar_t)(unsafe.Pointer(name))); {
	case result >= 0:
		return nil
	case uint32(result) == uint32(windows.E_ACCESSDENIED):
		return ErrForbidden
	}
	return errNoPicture
}
