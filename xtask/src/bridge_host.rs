//! The host's side of the bridge: its C library, and the game that is built on that.

use std::env::consts::OS;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::{env, io};

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, TempDir, cmd};

use crate::cross::Target;
use crate::dist_c::{self, HOST};
use crate::test_c::WARNINGS;
use crate::tools::Tools;

const GAME: &str = "examples/bridge/game";
const C_TESTS: &str = "bridge/c/tests";
const MANUAL: &str = "docs/bridge-c.md";
/// What the manual's program prints.
const FIRST_OUTPUT: &str = "The player has walked 8 metres.";

const BUILD_TOOLS: [&str; 3] = ["cmake", "g++", "make"];
/// A screen with OpenGL.
const DESKTOP: [&str; 5] = ["libgl1", "libgl1-mesa-dri", "libglx-mesa0", "xauth", "xvfb"];

const LINUX_32: Target =
    Target { name: "i686", triple: "i686-unknown-linux-gnu", conda_rust: "1.95.0" };
const WINDOWS: Target =
    Target { name: "windows", triple: "x86_64-pc-windows-gnu", conda_rust: "1.95.0" };
const MINGW: &str = "x86_64-w64-mingw32-gcc";

/// Builds the game, and plays it with a `voxrt` command as its guest.
pub fn play(tools: &Tools, guest: &Path, arguments: &[OsString]) -> Result<()> {
    let game = build_game(tools, "bridge-game", &["-DCMAKE_BUILD_TYPE=Release"])?;
    // The paths among the arguments count from where the user is.
    let _folder = tools.sh.push_dir(env::current_dir()?);
    Ok(cmd!(tools.sh, "{game} --guest {guest} {arguments...}").run()?)
}

/// Has the game play its tour under Xvfb. It prints only to stderr.
pub fn tour(tools: &Tools, guest: &Path) -> Result<()> {
    if OS != "linux" {
        return tools.skip("the bridge's game, which is for Linux");
    }
    tools.install_missing(&DESKTOP)?;
    for program in ["c++", "cmake", "make", "xvfb-run"] {
        if tools.program(program, &BUILD_TOOLS, "the bridge's game")?.is_none() {
            return Ok(());
        }
    }
    let flags = format!("-DCMAKE_CXX_FLAGS=-O1 -D_GLIBCXX_ASSERTIONS {}", WARNINGS.join(" "));
    let game = build_game(tools, "bridge-game-tested", &[&flags])?;
    let picture = game.with_file_name("tour.png");
    let screen = ["--auto-servernum", "--server-args=-screen 0 1280x720x24"];
    let tour = cmd!(tools.sh, "xvfb-run {screen...} {game} --tour --guest {guest}");
    let mut tour = Command::from(tour.arg("--picture").arg(picture));
    // The tour places blocks in mid-jump, and each waits for its save. So that is kept in memory.
    let status = tour.env("XDG_RUNTIME_DIR", "/dev/shm").stdout(io::stderr()).status()?;
    ensure!(status.success(), "the tour of the bridge's game has failed");
    Ok(())
}

/// Tests the library as it is in the C prefix, and then plays the tour.
pub fn test(tools: &Tools, guest: &Path) -> Result<()> {
    if OS != "linux" {
        return tools.skip("the tests of the host's library, whose tools are those of Linux");
    }
    for (program, package) in [("cc", "gcc"), ("c++", "g++"), ("pkg-config", "pkg-config")] {
        if tools.program(program, &[package], "the tests of the host's library")?.is_none() {
            return Ok(());
        }
    }
    let desk = Desk::new(tools)?;
    let prefix = dist_c::build(tools)?;
    {
        let _packages = tools.sh.push_env("PKG_CONFIG_PATH", prefix.join("lib/pkgconfig"));
        let _libraries = tools.sh.push_env("LD_LIBRARY_PATH", prefix.join("lib"));
        check_exports(tools, &prefix)?;
        check_header(tools, &["cc", "-xc", "-std=c99"])?;
        check_header(tools, &["c++", "-xc++", "-std=c++17"])?;
        desk.first_program(guest)?;
        desk.suite_beside_libvoxrt(guest)?;
    }
    tour(tools, guest)
}

/// Runs the C tests as a 32-bit program, against a 64-bit guest.
pub fn on_32_bits(tools: &Tools, guest: &Path) -> Result<()> {
    tools.install_missing(&["gcc-multilib"])?;
    let library = build_for(tools, &LINUX_32)?;
    check_header(tools, &["cc", "-m32", "-xc", "-std=c99"])?;
    // Windows aligns a double so on 32 bits.
    check_header(tools, &["cc", "-m32", "-malign-double", "-xc", "-std=c99"])?;
    let desk = Desk::new(tools)?;
    let (tests, folder) = (desk.path("tests"), desk.path("bridge"));
    let compile = compile_suite(tools, "cc", &tests)?.arg("-m32");
    compile.arg(library.join("libvoxrt_host.a")).arg("-lm").run()?;
    Ok(cmd!(tools.sh, "{tests} {folder} {guest} guest").args(desk.saves()).run()?)
}

/// Runs the C tests under Wine: against this machine's guest, and against one for Windows that they start.
pub fn on_windows(tools: &Tools, guest: &Path) -> Result<()> {
    let sh = &tools.sh;
    tools.install_missing(&["gcc-mingw-w64-x86-64", "wine", "wine64"])?;
    let library = build_for(tools, &WINDOWS)?;
    let desk = Desk::new(tools)?;
    let tests = desk.path("tests.exe");
    let dll = desk.path("voxrt_host.dll");
    sh.copy_file(library.join("voxrt_host.dll"), &dll)?;
    compile_suite(tools, MINGW, &tests)?.arg(dll).run()?;
    let missing_dll = desk.path("bcryptprimitives.dll");
    cmd!(sh, "{MINGW} -shared bridge/c/wine/bcryptprimitives.c -o {missing_dll}").run()?;
    let _libraries = sh.push_env("WINEPATH", in_wine(desk.folder.path()));
    let _prefix = sh.push_env("WINEPREFIX", tools.target.join("wine"));
    let _quiet = sh.push_env("WINEDEBUG", "-all");

    let folder = desk.path("to-linux");
    let guest =
        Command::from(cmd!(sh, "{guest} guest --bridge {folder}").args(desk.saves())).spawn()?;
    let guest = KilledOnDrop(guest);
    cmd!(sh, "wine {tests}").arg(in_wine(&folder)).run()?;
    drop(guest);

    let (cargo, built) = WINDOWS.cargo_from_source(tools, "build")?;
    cargo.args(["--package", "voxrt-cli"]).run()?;
    // The spaces test how the guest's arguments are quoted.
    let paths = [desk.path("to windows"), built.join("debug/voxrt.exe")].map(|it| in_wine(&it));
    let saves = in_wine(&desk.path("saves of windows"));
    Ok(cmd!(sh, "wine {tests} {paths...} guest --saves {saves}").run()?)
}

/// Builds in a folder within `target`, and gives the program.
fn build_game(tools: &Tools, folder: &str, options: &[&str]) -> Result<PathBuf> {
    let (sh, folder) = (&tools.sh, tools.target.join(folder));
    let libraries = sh.read_file(format!("{GAME}/debian-packages.txt"))?;
    tools.install_missing(&Vec::from_iter(libraries.lines().chain(BUILD_TOOLS)))?;
    let prefix = dist_c::build_host(tools)?;
    // As one file, it reads GLM's headers only once.
    let unity = ["-DCMAKE_UNITY_BUILD=ON", "-DCMAKE_UNITY_BUILD_BATCH_SIZE=0"];
    cmd!(sh, "cmake -S {GAME} -B {folder} -DCMAKE_PREFIX_PATH={prefix} {unity...} {options...}")
        .ignore_stdout()
        .run()?;
    cmd!(sh, "cmake --build {folder}").ignore_stdout().run()?;
    Ok(folder.join("game"))
}

/// Builds the library for another target, and gives its folder.
fn build_for(tools: &Tools, target: &Target) -> Result<PathBuf> {
    let (cargo, built) = target.cargo_from_source(tools, "build")?;
    cargo.args(["--release", "--package", HOST.package]).run()?;
    Ok(built.join("release"))
}

/// The command that compiles the C tests. It still needs the library.
fn compile_suite<'a>(tools: &'a Tools, compiler: &str, output: &Path) -> Result<Cmd<'a>> {
    let mut sources = tools.sh.read_dir(C_TESTS)?;
    sources.retain(|path| path.extension().is_some_and(|kind| kind == "c"));
    let include = HOST.include;
    let compile = cmd!(tools.sh, "{compiler} -std=c99 -g -I{include} {sources...} -o {output}");
    Ok(compile.args(WARNINGS).quiet())
}

fn check_header(tools: &Tools, compiler: &[&str]) -> Result<()> {
    let (program, options) = compiler.split_first().context("no compiler")?;
    let header = HOST.header();
    Ok(cmd!(tools.sh, "{program} {options...} -Wpadded -fsyntax-only {header} {WARNINGS...}")
        .run()?)
}

/// Both libraries export the header's functions and nothing else, and the tests call each.
fn check_exports(tools: &Tools, prefix: &Path) -> Result<()> {
    let (sh, functions) = (&tools.sh, HOST.functions(tools)?);
    let library = prefix.join("lib/libvoxrt_host");
    for (extension, kind) in [("so", "--dynamic"), ("a", "--extern-only")] {
        let listing = cmd!(sh, "nm --defined-only {kind} {library}.{extension}").read()?;
        let mut names = Vec::from_iter(listing.lines().filter_map(|line| line.split(' ').nth(2)));
        names.sort_unstable();
        ensure!(names == functions, "libvoxrt_host.{extension} exports {names:?}");
    }
    let soname = format!("[libvoxrt_host.so.{}]", HOST.abi);
    let dynamic = cmd!(sh, "readelf --dynamic {library}.so").read()?;
    ensure!(dynamic.contains(&soname), "the SONAME is not {soname}");

    let sources = sh.read_dir(C_TESTS)?.into_iter().map(|path| sh.read_file(path));
    let sources = sources.collect::<Result<String, _>>()?;
    for name in functions {
        ensure!(sources.contains(&format!("{name}(")), "nothing in {C_TESTS} calls {name}");
    }
    Ok(())
}

/// A temporary folder for programs and their bridges.
struct Desk<'a> {
    tools: &'a Tools,
    folder: TempDir,
}

impl<'a> Desk<'a> {
    fn new(tools: &'a Tools) -> Result<Self> {
        Ok(Self { tools, folder: tools.sh.create_temp_dir()? })
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The option that keeps a guest's saves out of the user's own folder.
    fn saves(&self) -> [PathBuf; 2] {
        ["--saves".into(), self.path("saves")]
    }

    /// The manual has all of this program, and the command that builds it.
    fn first_program(&self, guest: &Path) -> Result<()> {
        let sh = &self.tools.sh;
        let manual = sh.read_file(MANUAL)?;
        let (_, rest) = manual.split_once("```C\n").context("the manual has no program")?;
        let (source, _) = rest.split_once("```").context("the manual's program has no end")?;
        let build = manual.lines().find(|line| line.starts_with("cc "));
        let build = format!("{} {}", build.context("the manual has no `cc`")?, WARNINGS.join(" "));
        let _folder = sh.push_dir(self.folder.path());
        sh.write_file("walk.c", source)?;
        cmd!(sh, "sh -c {build}").run()?;
        let walk = cmd!(sh, "./walk {guest} first-bridge");
        let printed = walk.env("XDG_DATA_HOME", self.folder.path()).read()?;
        ensure!(printed == FIRST_OUTPUT, "the program in {MANUAL} printed:\n{printed}");
        Ok(())
    }

    /// Runs the C tests under the sanitisers, with both static libraries in one program.
    fn suite_beside_libvoxrt(&self, guest: &Path) -> Result<()> {
        let sh = &self.tools.sh;
        let (tests, folder) = (self.path("tests"), self.path("bridge"));
        let libraries = cmd!(sh, "pkg-config --libs voxrt-host-static voxrt-static").read()?;
        compile_suite(self.tools, "cc", &tests)?
            .args(["-fsanitize=address,undefined", "-fno-sanitize-recover=all"])
            .arg("-Wl,--undefined=vxr_world_new")
            .args(libraries.split_whitespace())
            .run()?;
        Ok(cmd!(sh, "{tests} {folder} {guest} guest").args(self.saves()).run()?)
    }
}

struct KilledOnDrop(Child);

impl Drop for KilledOnDrop {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// Wine has this machine's files on its drive Z.
fn in_wine(path: &Path) -> String {
    format!("Z:{}", path.display()).replace('/', "\\")
}
