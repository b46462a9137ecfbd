//! A guest's process on Windows. The standard library would hand it every handle that can be inherited.

use std::ffi::OsStr;
use std::fs::File;
use std::os::windows::ffi::OsStrExt;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::ExitStatusExt;
use std::process::ExitStatus;
use std::{io, iter, mem, ptr};

use windows_sys::Win32::Foundation::{HANDLE_FLAG_INHERIT, SetHandleInformation, WAIT_TIMEOUT};
use windows_sys::Win32::System::Threading::*;

use super::GuestCommand;

const QUOTE: u16 = b'"' as u16;
const BACKSLASH: u16 = b'\\' as u16;

#[derive(Debug)]
pub struct Process(OwnedHandle);

impl Process {
    /// It gets no window, and of the host's handles only that of its log.
    pub fn start(guest: &GuestCommand, log: File) -> io::Result<Self> {
        let mut line = command_line(guest)?;
        let inherited = [log.as_raw_handle()];
        // SAFETY: all pointers lead to memory of the sizes that are given, which outlives the calls. The
        // structs have only integers and pointers, for which zeros are the defaults.
        unsafe {
            succeeded(SetHandleInformation(
                inherited[0],
                HANDLE_FLAG_INHERIT,
                HANDLE_FLAG_INHERIT,
            ))?;
            let mut bytes = 0;
            InitializeProcThreadAttributeList(ptr::null_mut(), 1, 0, &mut bytes);
            let mut room = vec![0usize; bytes.div_ceil(size_of::<usize>())];
            let attributes = room.as_mut_ptr().cast();
            succeeded(InitializeProcThreadAttributeList(attributes, 1, 0, &mut bytes))?;

            let mut startup: STARTUPINFOEXW = mem::zeroed();
            startup.StartupInfo.cb = size_of::<STARTUPINFOEXW>() as u32;
            startup.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
            startup.StartupInfo.hStdOutput = inherited[0];
            startup.StartupInfo.hStdError = inherited[0];
            startup.lpAttributeList = attributes;
            let mut started: PROCESS_INFORMATION = mem::zeroed();
            let outcome = succeeded(UpdateProcThreadAttribute(
                attributes,
                0,
                PROC_THREAD_ATTRIBUTE_HANDLE_LIST as usize,
                inherited.as_ptr().cast(),
                size_of_val(&inherited),
                ptr::null_mut(),
                ptr::null(),
            ))
            .and_then(|()| {
                succeeded(CreateProcessW(
                    ptr::null(),
                    line.as_mut_ptr(),
                    ptr::null(),
                    ptr::null(),
                    true.into(),
                    CREATE_NO_WINDOW | CREATE_NEW_PROCESS_GROUP | EXTENDED_STARTUPINFO_PRESENT,
                    ptr::null(),
                    ptr::null(),
                    &startup.StartupInfo,
                    &mut started,
                ))
            });
            DeleteProcThreadAttributeList(attributes);
            outcome?;
            drop(OwnedHandle::from_raw_handle(started.hThread));
            Ok(Self(OwnedHandle::from_raw_handle(started.hProcess)))
        }
    }

    /// How it has ended, if it has.
    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        let process = self.0.as_raw_handle();
        let mut code = 0;
        // SAFETY: the handle is open, and `code` outlives the call.
        unsafe {
            if WaitForSingleObject(process, 0) == WAIT_TIMEOUT {
                return None;
            }
            GetExitCodeProcess(process, &mut code);
        }
        Some(ExitStatus::from_raw(code))
    }
}

fn succeeded(outcome: i32) -> io::Result<()> {
    if outcome == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

fn command_line(guest: &GuestCommand) -> io::Result<Vec<u16>> {
    // The shell reads a script's arguments by other rules, and would run what is in them.
    let extension = guest.program.extension().map(OsStr::to_ascii_lowercase);
    if extension.is_some_and(|extension| extension != "exe") {
        return Err(io::Error::other("it is not an .exe file"));
    }
    let mut line = Vec::new();
    for word in iter::once(guest.program.as_os_str()).chain(guest.arguments.iter().map(|it| &**it))
    {
        add_quoted(&mut line, word);
    }
    if line.contains(&0) {
        return Err(io::Error::other("an argument has a NUL"));
    }
    line.push(0);
    Ok(line)
}

/// Adds a word so that `CommandLineToArgvW` gives it back: backslashes are doubled before a quote.
fn add_quoted(line: &mut Vec<u16>, word: &OsStr) {
    let mut backslashes = 0;
    line.push(QUOTE);
    for unit in word.encode_wide() {
        if unit == QUOTE {
            line.extend(iter::repeat_n(BACKSLASH, backslashes + 1));
        }
        backslashes = if unit == BACKSLASH { backslashes + 1 } else { 0 };
        line.push(unit);
    }
    line.extend(iter::repeat_n(BACKSLASH, backslashes));
    line.extend([QUOTE, b' '.into()]);
}
