//! The bridge's folder, and starting a guest.
#![cfg(target_os = "linux")]

use std::fs::{self, File, Permissions};
use std::os::fd::AsRawFd;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::time::{Duration, Instant};

use voxrt_bridge::internal::LinkEvent;

use crate::*;

/// The first problem of a host that starts a program.
fn first_problem(bridge: &Path, program: &str, arguments: &[&str]) -> String {
    let mut options = HostOptions::default();
    options.overlay = [0; 2];
    let arguments = arguments.iter().map(Into::into).collect();
    options.guest = Some(GuestCommand { program: program.into(), arguments });
    let mut host = Host::open(bridge, options).unwrap();
    let start = Instant::now();
    while start.elapsed() < Duration::from_secs(30) {
        host.frame(&Frame::default()).unwrap();
        if let Some(HostEvent::Problem(problem)) = host.take_event() {
            return problem;
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    panic!("no problem");
}

#[test]
fn a_guest_gets_its_arguments_as_they_are_and_none_of_the_hosts_files() {
    let folder = tempfile::tempdir().unwrap();
    let secret = File::create(folder.path().join("secret")).unwrap();
    // SAFETY: the descriptor is open. A game's own files are often left like this.
    unsafe { libc::fcntl(secret.as_raw_fd(), libc::F_SETFD, 0) };
    let script = r#"printf '<%s>' "$@"; ls -l /proc/$$/fd; exit 3"#;
    let bridge = folder.path().join("a bridge");
    let problem = first_problem(&bridge, "sh", &["-c", script, "sh", "$HOME; x"]);
    assert!(problem.contains("exit status: 3") && problem.ends_with("guest.log"), "{problem}");
    let log = fs::read_to_string(bridge.join("guest.log")).unwrap();
    assert!(log.starts_with(&format!("<$HOME; x><--bridge><{}>", bridge.display())), "{log}");
    assert!(!log.contains("secret") && !log.contains("host.lock"), "{log}");
}

#[test]
fn a_guest_that_cannot_be_started_is_named() {
    let folder = tempfile::tempdir().unwrap();
    assert!(
        first_problem(folder.path(), "no-such-guest", &[])
            .starts_with("cannot start no-such-guest")
    );
}

#[test]
fn the_files_are_private_and_the_mapping_goes_with_its_host() {
    let folder = tempfile::tempdir().unwrap();
    let bridge = folder.path().join("new");
    let host = Host::open(&bridge, HostOptions::default()).unwrap();
    let files = || Vec::from_iter(fs::read_dir(&bridge).unwrap().map(|file| file.unwrap().path()));
    for path in files().iter().chain([&bridge]) {
        assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o077, 0, "{path:?}");
    }
    assert_eq!(files().len(), 4);
    drop(host);
    assert!(files().iter().all(|file| file.extension().is_some_and(|it| it == "lock")));
}

#[test]
fn a_folder_that_others_can_write_to_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    fs::set_permissions(folder.path(), Permissions::from_mode(0o777)).unwrap();
    let error = GuestSide::open(folder.path()).unwrap_err();
    assert!(error.to_string().contains("other users can write to it"), "{error}");
}

#[test]
fn no_name_leads_a_guest_out_of_its_folder() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("elsewhere"), [0; 5000]).unwrap();
    let bridge = folder.path().join("bridge");
    let mut guest = GuestSide::open(&bridge).unwrap();
    symlink("../elsewhere", bridge.join("link-1.map")).unwrap();
    for (name, reason) in [("../elsewhere", "holds no name"), ("link-1.map", "cannot open")] {
        fs::write(bridge.join("link"), name).unwrap();
        let event = guest.poll();
        assert!(
            matches!(&event, Some(LinkEvent::Failed(it)) if it.to_string().contains(reason)),
            "{event:?}"
        );
    }
}
