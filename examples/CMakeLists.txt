# Builds cave.c with an installed libhexcave:
#
#     cmake -B build && cmake --build build
#
# or with the folder that `make sdk` packs, which needs nothing to be installed:
#
#     cmake -B build -DHEXCAVE_SDK=path/to/hexcave-sdk && cmake --build build
cmake_minimum_required(VERSION 3.16)
project(cave LANGUAGES C)

if(HEXCAVE_SDK)
  add_subdirectory("${HEXCAVE_SDK}" hexcave)
else()
  find_package(hexcave 0.3 REQUIRED)
endif()

add_executable(cave cave.c)
target_link_libraries(cave PRIVATE hexcave::hexcave)
