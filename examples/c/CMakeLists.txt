cmake_minimum_required(VERSION 3.16)
project(voxrt_examples C)
set(CMAKE_C_STANDARD 99)

find_package(voxrt 0.1 REQUIRED)
add_executable(first first.c)
target_link_libraries(first voxrt::voxrt)
add_executable(saving saving.c)
target_link_libraries(saving voxrt::voxrt)

option(BUILD_CLIENT "Builds the native client too" ON)
if(BUILD_CLIENT)
  # The program itself is named `client`, so its build needs a folder of another name.
  add_subdirectory(client client-build)
endif()
