//! Standard streams for a Windows program that opens no console of its own.

use windows_sys::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, GetStdHandle, STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE,
    SetStdHandle,
};

/// Joins the console that the program was started from, if there is one. What was redirected stays so.
#[allow(unsafe_code, reason = "the standard library has no call for this")]
pub fn attach() {
    // SAFETY: these take no pointers, and each handle that is set is one that the process was given.
    unsafe {
        let given =
            [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE].map(|stream| (stream, GetStdHandle(stream)));
        if AttachConsole(ATTACH_PARENT_PROCESS) != 0 {
            for (stream, handle) in given.into_iter().filter(|(_, handle)| handle.addr() as isize > 0) {
                SetStdHandle(stream, handle);
            }
        }
    }
}
