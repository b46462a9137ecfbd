cmake_minimum_required(VERSION 3.16)
project(voxrt_walk CXX)
set(CMAKE_CXX_STANDARD 17)
find_package(Threads REQUIRED)

# Builds voxrt from its source tree. FetchContent does as well.
add_subdirectory(../.. voxrt)
add_executable(walk walk.cpp)
target_link_libraries(walk voxrt::static Threads::Threads)
