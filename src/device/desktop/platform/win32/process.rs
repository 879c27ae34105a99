//! What Windows tells of another process. Each answer is `None` where it will not say.

use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::path::Path;
use std::ptr;

use windows_sys::Win32::Security::{GetTokenInformation, TOKEN_ELEVATION, TOKEN_QUERY, TokenElevation};
use windows_sys::Win32::System::Threading::{
    OpenProcess, OpenProcessToken, PROCESS_QUERY_LIMITED_INFORMATION, QueryFullProcessImageNameW,
};

fn open(process_id: u32) -> Option<OwnedHandle> {
    // SAFETY: the call gives a handle that is ours to close, or null.
    unsafe { HandleOrNull::from_raw_handle(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, process_id)) }
        .try_into()
        .ok()
}

pub(super) fn executable_name(process_id: u32) -> Option<String> {
    let (process, mut path) = (open(process_id)?, [0_u16; 1024]);
    let mut length = path.len() as u32;
    // SAFETY: the buffer holds `length` units.
    let found = unsafe { QueryFullProcessImageNameW(process.as_raw_handle(), 0, path.as_mut_ptr(), &raw mut length) };
    let path = String::from_utf16_lossy(path.get(..length as usize).filter(|_| found != 0)?);
    Some(Path::new(&path).file_stem()?.to_string_lossy().into_owned())
}

pub(super) fn is_elevated(process_id: u32) -> Option<bool> {
    let (process, mut token) = (open(process_id)?, ptr::null_mut());
    // SAFETY: the call leaves `token` null, or makes it a handle that is ours to close.
    let token: OwnedHandle = unsafe {
        OpenProcessToken(process.as_raw_handle(), TOKEN_QUERY, &raw mut token);
        HandleOrNull::from_raw_handle(token).try_into().ok()?
    };
    let (mut elevation, mut size) = (TOKEN_ELEVATION::default(), size_of::<TOKEN_ELEVATION>() as u32);
    // SAFETY: the buffer is of the type and the size that the call is told.
    let found = unsafe {
        GetTokenInformation(token.as_raw_handle(), TokenElevation, (&raw mut elevation).cast(), size, &raw mut size)
    };
    (found != 0).then_some(elevation.TokenIsElevated != 0)
}
