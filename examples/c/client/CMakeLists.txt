# The native client. It is left out, with a message, where its libraries are missing.

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(LIBRARIES QUIET IMPORTED_TARGET
    CLI11 epoxy glfw3 glm imgui libcrypto libcurl libwebsockets nlohmann_json openal sndfile
    tomlplusplus)
endif()
find_file(CLIENT_FONT DejaVuSans.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu TTF
  DOC "The font of the client's interface")
if(NOT LIBRARIES_FOUND OR NOT CLIENT_FONT)
  file(STRINGS debian-packages.txt packages)
  list(JOIN packages " " packages)
  message(STATUS "The client is left out. It needs these packages of Debian, or their like: ${packages}")
  return()
endif()

enable_language(CXX)
find_package(Threads REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.cpp net/*.cpp render/*.cpp ui/*.cpp)
add_executable(client ${sources})
target_compile_features(client PRIVATE cxx_std_20)
target_include_directories(client PRIVATE .)
target_link_libraries(client voxrt::static PkgConfig::LIBRARIES Threads::Threads)
target_precompile_headers(client PRIVATE
  <algorithm> <filesystem> <functional> <iostream> <map> <epoxy/gl.h> <glm/gtc/matrix_transform.hpp>
  <imgui.h> <voxrt.h>)
set_target_properties(client PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# The program looks for these beside itself.
set(assets "${PROJECT_BINARY_DIR}/client-assets")
file(GLOB sounds CONFIGURE_DEPENDS ../../sounds/wav/*.wav)
file(GLOB shaders CONFIGURE_DEPENDS shaders/*)
foreach(kind sounds shaders)
  file(MAKE_DIRECTORY "${assets}/${kind}")
  foreach(file IN LISTS ${kind})
    configure_file("${file}" "${assets}/${kind}" COPYONLY)
  endforeach()
endforeach()
file(COPY ../../resource-pack/pack DESTINATION "${assets}")
configure_file("${CLIENT_FONT}" "${assets}/font.ttf" COPYONLY)
