cmake_minimum_required(VERSION 3.18)
project(host LANGUAGES C CXX)
set(CMAKE_CXX_STANDARD 11)
add_compile_options(-Wall -Wextra -Wpedantic -Werror)

find_package(throng 0.1 REQUIRED)

add_executable(c_host host.c)
target_link_libraries(c_host PRIVATE throng::throng)

configure_file(host.c host.cpp COPYONLY)
add_executable(cpp_host "${PROJECT_BINARY_DIR}/host.cpp")
target_link_libraries(cpp_host PRIVATE throng::static)
