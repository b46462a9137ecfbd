//! The C prefix: libraries, their headers, and what pkg-config and CMake need to find them.

use std::env::consts::OS;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use xshell::cmd;

use crate::tools::Tools;

const VERSION: &str = env!("CARGO_PKG_VERSION");
const MAJOR: &str = env!("CARGO_PKG_VERSION_MAJOR");
/// The number in the name of libvoxrt's shared library.
pub const ABI: &str = include_str!("../../ffi/packaging/abi-version.txt").trim_ascii();

/// One of the libraries for C.
pub struct Library {
    pub package: &'static str,
    /// That of its files, without `lib`.
    pub name: &'static str,
    /// The number in the name of the shared library.
    pub abi: &'static str,
    /// The folder of its header.
    pub include: &'static str,
    /// What its functions begin with.
    symbols: &'static str,
    description: &'static str,
    pkg_config: &'static str,
    cmake_shared: &'static str,
    cmake_static: &'static str,
}

const VOXRT: Library = Library {
    package: "voxrt-ffi",
    name: "voxrt",
    abi: ABI,
    include: "ffi/include",
    symbols: "vxr_",
    description: "Block storage, light, meshes and movement for any engine",
    pkg_config: "voxrt",
    cmake_shared: "voxrt::voxrt",
    cmake_static: "voxrt::static",
};

pub const HOST: Library = Library {
    package: "voxrt-host",
    name: "voxrt_host",
    abi: include_str!("../../bridge/c/abi-version.txt").trim_ascii(),
    include: "bridge/c/include",
    symbols: "vxh_",
    description: "The end of the bridge with which a game drives a voxrt guest",
    pkg_config: "voxrt-host",
    cmake_shared: "voxrt::host",
    cmake_static: "voxrt::host_static",
};

/// Makes the prefix with both libraries, and gives its path.
pub fn build(tools: &Tools) -> Result<PathBuf> {
    build_prefix(tools, "dist/c", &[VOXRT, HOST])
}

/// Makes a prefix with only the host's library, which takes seconds, and gives its path.
pub fn build_host(tools: &Tools) -> Result<PathBuf> {
    build_prefix(tools, "dist/host", &[HOST])
}

/// The names of the functions in libvoxrt's header, sorted.
pub fn functions(tools: &Tools) -> Result<Vec<String>> {
    VOXRT.functions(tools)
}

fn build_prefix(tools: &Tools, folder: &str, libraries: &[Library]) -> Result<PathBuf> {
    let system_libs = libraries.iter().map(|library| library.compile(tools));
    let system_libs = system_libs.collect::<Result<Vec<_>>>()?;
    let prefix = Prefix { tools, path: tools.target.join(folder) };
    tools.sh.remove_path(&prefix.path)?;
    for licence in ["LICENSE-MIT", "LICENSE-APACHE"] {
        prefix.place(Path::new(licence), &format!("share/doc/voxrt/{licence}"))?;
    }
    let mut cmake_targets = Vec::new();
    for (library, system_libs) in libraries.iter().zip(&system_libs) {
        prefix.add_files(library)?;
        prefix.add_pkg_config(library, system_libs)?;
        cmake_targets.push(library.fill(tools, "voxrt-config.cmake", system_libs)?);
    }
    prefix.write("lib/cmake/voxrt/voxrt-config.cmake", &cmake_targets.join("\n"))?;
    let version = VOXRT.fill(tools, "voxrt-config-version.cmake", "")?;
    prefix.write("lib/cmake/voxrt/voxrt-config-version.cmake", &version)?;
    Ok(prefix.path)
}

/// Where a library goes in the prefix.
struct Names {
    /// What a program loads.
    shared: String,
    /// What a linker is given for it.
    linked: String,
    archive: String,
}

impl Library {
    /// The names of its header's functions, sorted.
    pub fn functions(&self, tools: &Tools) -> Result<Vec<String>> {
        let header = tools.sh.read_file(tools.root.join(self.header()))?;
        let code = header.lines().filter(|line| !line.starts_with(['/', ' ', '#']));
        let names = code.filter_map(|line| line.split_once('(')?.0.rsplit([' ', '*']).next());
        let names = names.filter(|name| name.starts_with(self.symbols));
        let mut names = Vec::from_iter(names.map(String::from));
        names.sort_unstable();
        Ok(names)
    }

    /// The path of its header.
    pub fn header(&self) -> String {
        format!("{}/{}.h", self.include, self.name)
    }

    fn names(&self) -> Names {
        let Self { name, abi, .. } = self;
        let (shared, linked) = match OS {
            "windows" if cfg!(target_env = "msvc") => {
                (format!("bin/{name}.dll"), format!("lib/{name}.dll.lib"))
            }
            "windows" => (format!("bin/{name}.dll"), format!("lib/lib{name}.dll.a")),
            "macos" => (format!("lib/lib{name}.{abi}.dylib"), format!("lib/lib{name}.dylib")),
            _ => (format!("lib/lib{name}.so.{abi}"), format!("lib/lib{name}.so")),
        };
        let archive = match cfg!(target_env = "msvc") {
            true => format!("lib/{name}.lib"),
            false => format!("lib/lib{name}.a"),
        };
        Names { shared, linked, archive }
    }

    /// Builds it, and gives the system libraries that the static one needs.
    fn compile(&self, tools: &Tools) -> Result<String> {
        let Self { package, name, .. } = self;
        let list = tools.sh.create_dir(&tools.target)?.join(format!("{name}-system-libs.txt"));
        let print = format!("--print=native-static-libs={}", list.display());
        let build =
            || cmd!(tools.sh, "cargo rustc --release --package {package} --lib -- {print}").run();
        build()?;
        if !list.is_file() {
            cmd!(tools.sh, "cargo clean --release --package {package}").run()?;
            build()?;
        }
        // A C compiler adds these itself, and there is no gcc_s for a program that is wholly static.
        let is_needed =
            |library: &&str| !["-lc", "-lgcc_s"].contains(library) && !library.starts_with('/');
        Ok(Vec::from_iter(fs::read_to_string(list)?.split_whitespace().filter(is_needed)).join(" "))
    }

    /// One of the templates in `ffi/packaging`, with this library's values.
    fn fill(&self, tools: &Tools, template: &str, system_libs: &str) -> Result<String> {
        let names = self.names();
        let values = [
            ("@version@", VERSION),
            ("@major@", MAJOR),
            ("@description@", self.description),
            ("@shared_target@", self.cmake_shared),
            ("@static_target@", self.cmake_static),
            ("@shared@", &names.shared),
            ("@linked@", &names.linked),
            ("@static@", &names.archive),
            ("@system_libs@", system_libs),
        ];
        let text = tools.sh.read_file(format!("ffi/packaging/{template}.in"))?;
        Ok(values.iter().fold(text, |text, (key, value)| text.replace(key, value)))
    }

    /// Makes the archive one object in which only our functions are global. Otherwise it would clash
    /// with a host's own SQLite, or with another Rust library.
    fn seal_archive(&self, tools: &Tools, from: &Path, to: &Path) -> Result<()> {
        let (sh, symbols) = (&tools.sh, self.symbols);
        if tools.program("objcopy", &["binutils"], "the static library")?.is_none() {
            bail!("the static library needs binutils");
        }
        let object = tools.target.join(format!("release/{}.o", self.name));
        let roots = self.functions(tools)?.into_iter().map(|name| format!("--undefined={name}"));
        cmd!(sh, "ld -r --gc-sections --strip-debug {roots...} {from} -o {object}")
            .quiet()
            .run()?;
        cmd!(sh, "objcopy -w -G {symbols}* -R .llvmbc -R .llvmcmd {object}").run()?;
        cmd!(sh, "objcopy -R .group --strip-unneeded {object}").run()?;
        Ok(cmd!(sh, "ar rcsD {to} {object}").run()?)
    }
}

/// A prefix that is being made.
struct Prefix<'a> {
    tools: &'a Tools,
    path: PathBuf,
}

impl Prefix<'_> {
    /// Adds a library's header, and its shared and its static form.
    fn add_files(&self, library: &Library) -> Result<()> {
        let names = library.names();
        let built = |name: &str| self.tools.target.join("release").join(&name["lib/".len()..]);
        self.place(Path::new(&library.header()), &format!("include/{}.h", library.name))?;
        #[cfg(unix)]
        {
            self.place(&built(&names.linked), &names.shared)?;
            let link = self.path.join(&names.linked);
            std::os::unix::fs::symlink(&names.shared["lib/".len()..], link)?;
        }
        #[cfg(not(unix))]
        for name in [&names.shared, &names.linked] {
            self.place(&built(name), name)?;
        }
        let archive = built(&names.archive);
        if OS == "linux" {
            library.seal_archive(self.tools, &archive, &self.path.join(&names.archive))
        } else {
            self.place(&archive, &names.archive)
        }
    }

    fn add_pkg_config(&self, library: &Library, system_libs: &str) -> Result<()> {
        let template = library.fill(self.tools, "voxrt.pc", system_libs)?;
        let shared = format!("-L${{prefix}}/lib -l{}", library.name);
        let sealed = format!("${{prefix}}/{} {system_libs}", library.names().archive);
        for (suffix, libs) in [("", shared), ("-static", sealed)] {
            let name = format!("{}{suffix}", library.pkg_config);
            let text = template.replace("@name@", &name).replace("@libs@", &libs);
            self.write(&format!("lib/pkgconfig/{name}.pc"), &text)?;
        }
        Ok(())
    }

    fn place(&self, from: &Path, to: &str) -> Result<()> {
        let to = self.path.join(to);
        self.tools.sh.create_dir(to.parent().context("no folder")?)?;
        Ok(self.tools.sh.copy_file(from, to)?)
    }

    fn write(&self, to: &str, text: &str) -> Result<()> {
        Ok(self.tools.sh.write_file(self.path.join(to), text)?)
    }
}
