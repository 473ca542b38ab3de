# The C examples, against the unpacked release archive:
#
#   cmake -S examples -B build -DCMAKE_PREFIX_PATH=ARCHIVE && cmake --build build

cmake_minimum_required(VERSION 3.13)
project(tshape_examples C)

find_package(tshape 0.1 REQUIRED)

add_executable(output_sizes output_sizes.c convolution.c)
target_link_libraries(output_sizes PRIVATE tshape::tshape)

add_executable(output_sizes_static output_sizes.c convolution.c)
target_link_libraries(output_sizes_static PRIVATE tshape::static)

add_library(convolution MODULE convolution.c)
target_link_libraries(convolution PRIVATE tshape::headers)
