cmake_minimum_required(VERSION 3.16)
project(voxrt_examples C)
set(CMAKE_C_STANDARD 99)

find_package(voxrt 0.1 REQUIRED)
add_executable(first first.c)
target_link_libraries(first voxrt::voxrt)
add_executable(saving saving.c)
target_link_libraries(saving voxrt::voxrt)

find_package(glfw3 3.3 QUIET)
if(glfw3_FOUND)
  add_executable(client client/main.c client/game.c client/gl.c client/scenery.c
                 client/falling.c client/shaders.c client/hud.c)
  target_link_libraries(client voxrt::static glfw $<$<BOOL:${UNIX}>:m>)
else()
  message(STATUS "The client needs GLFW, such as Debian's libglfw3-dev")
endif()
