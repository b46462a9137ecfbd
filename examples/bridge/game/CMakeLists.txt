# A game of hills that gets its player and its blocks from a voxrt guest.
cmake_minimum_required(VERSION 3.16)
project(voxrt_bridge_game CXX)

find_package(voxrt 0.1 REQUIRED)
find_package(PkgConfig REQUIRED)
# debian-packages.txt lists what has these.
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET epoxy glfw3 glm stb)

file(GLOB sources CONFIGURE_DEPENDS *.cpp render/*.cpp tour/*.cpp)
add_executable(game ${sources})
target_compile_features(game PRIVATE cxx_std_20)
target_include_directories(game PRIVATE .)
target_link_libraries(game voxrt::host_static PkgConfig::LIBRARIES)

# The program looks for these beside itself.
set(assets "${PROJECT_BINARY_DIR}/game-assets")
file(GLOB shaders CONFIGURE_DEPENDS shaders/*)
file(MAKE_DIRECTORY "${assets}/shaders")
foreach(shader IN LISTS shaders)
  configure_file("${shader}" "${assets}/shaders" COPYONLY)
endforeach()
file(COPY ../../resource-pack/pack DESTINATION "${assets}")
