# Copy this folder anywhere, and build it against an installed Throng:
#   cmake -S . -B build && cmake --build build && build/game
cmake_minimum_required(VERSION 3.18)
project(game LANGUAGES C)

if(NOT TARGET throng::throng)
  find_package(throng 0.2 REQUIRED)
endif()
find_package(glfw3 3.3 REQUIRED)

add_executable(game battle.c draw.c hud.c input.c main.c orders.c scene.c text.c walls.c
                    vendor/glad/gl.c)
set_source_files_properties(vendor/glad/gl.c PROPERTIES COMPILE_OPTIONS -w)
target_compile_features(game PRIVATE c_std_11)
target_compile_definitions(game PRIVATE SCENARIO="${CMAKE_CURRENT_SOURCE_DIR}/keep.yaml")
target_include_directories(game SYSTEM PRIVATE vendor)
target_link_libraries(game PRIVATE throng::throng glfw $<$<BOOL:${UNIX}>:m>)
