/* For tests only: Wine 8 cannot tell a window's frame bounds, which xcap asks for. */
#include <windows.h>

enum { EXTENDED_FRAME_BOUNDS = 9, CLOAKED = 14 };

__declspec(dllexport) HRESULT WINAPI DwmGetWindowAttribute(HWND window, DWORD attribute, void *value, DWORD size) {
    if (attribute == EXTENDED_FRAME_BOUNDS && size == sizeof(RECT)) return GetWindowRect(window, value) ? S_OK : E_FAIL;
    if (attribute != CLOAKED) return E_NOTIMPL;
    ZeroMemory(value, size);
    return S_OK;
}

__declspec(dllexport) HRESULT WINAPI DwmIsCompositionEnabled(BOOL *enabled) {
    *enabled = FALSE;
    return S_OK;
}

/* winit imports these for looks alone. */
__declspec(dllexport) HRESULT WINAPI DwmEnableBlurBehindWindow(HWND window, const void *blur) { return E_NOTIMPL; }
__declspec(dllexport) HRESULT WINAPI DwmSetWindowAttribute(HWND window, DWORD attribute, const void *value, DWORD size) {
    return E_NOTIMPL;
}
