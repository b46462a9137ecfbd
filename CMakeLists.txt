# For add_subdirectory and FetchContent: builds the C libraries with cargo, and gives the targets
# voxrt::voxrt and voxrt::host, which are shared, and voxrt::static and voxrt::host_static.
cmake_minimum_required(VERSION 3.16)
project(voxrt LANGUAGES NONE)

find_program(VOXRT_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" "$ENV{USERPROFILE}/.cargo/bin")
set(VOXRT_TARGET_DIR "${CMAKE_CURRENT_BINARY_DIR}/target" CACHE PATH "Where cargo builds voxrt")
set(build "${CMAKE_COMMAND}" -E env "CARGO_TARGET_DIR=${VOXRT_TARGET_DIR}" "${VOXRT_CARGO}" xtask dist c)

# The first build comes now, since only the Rust compiler knows which system libraries it needs.
execute_process(COMMAND ${build} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" RESULT_VARIABLE failure)
if(failure)
  message(FATAL_ERROR "cargo could not build voxrt (${failure}); it comes from https://rustup.rs")
endif()
include("${VOXRT_TARGET_DIR}/dist/c/lib/cmake/voxrt/voxrt-config.cmake")
set_target_properties(voxrt::voxrt voxrt::static voxrt::host voxrt::host_static
  PROPERTIES IMPORTED_GLOBAL TRUE)

# Another version of voxrt has another of one of these.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
  Cargo.lock ffi/include/voxrt.h bridge/c/include/voxrt_host.h)
