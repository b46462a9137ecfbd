//! The system's limit on a process's open files, of which each socket is one.

/// Raises the limit as far as is needed and allowed, and gives how many of these files may be open.
#[cfg(unix)]
pub fn ask_for(files: usize) -> usize {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    let wanted = files as u64;
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let Some(current) = current.filter(|&current| current < wanted) else { return files };
    let raised = maximum.map_or(wanted, |maximum| maximum.min(wanted));
    let outcome = setrlimit(Resource::Nofile, Rlimit { current: Some(raised), maximum });
    outcome.map_or(current, |()| raised) as usize
}

/// Other systems have no such limit on sockets.
#[cfg(not(unix))]
pub fn ask_for(files: usize) -> usize {
    files
}
