# The library. The program and the tests link its objects, and so reach its internals.
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(EXPAT REQUIRED)
find_path(YAML_INCLUDE_DIR yaml.h REQUIRED)
find_library(YAML_LIBRARY NAMES yaml libyaml REQUIRED)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)

set(library_sources "")
foreach(folder base world path fsm def state cpu gl sim scenario vendor)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/${folder}/*.c")
  list(APPEND library_sources ${found})
endforeach()
file(GLOB shaders CONFIGURE_DEPENDS shaders/*.* shaders/rules/*/*)

add_library(throng_objects OBJECT ${library_sources})
throng_embed(throng_objects tg_shader_files "${PROJECT_SOURCE_DIR}/shaders" ${shaders})
set_target_properties(throng_objects PROPERTIES C_VISIBILITY_PRESET hidden
                                                POSITION_INDEPENDENT_CODE ON)
target_include_directories(throng_objects PUBLIC src shaders)
target_include_directories(throng_objects SYSTEM PUBLIC src/vendor ${STB_INCLUDE_DIR}
                                                        ${YAML_INCLUDE_DIR})
target_link_libraries(throng_objects PUBLIC Threads::Threads ZLIB::ZLIB EXPAT::EXPAT
                                            ${YAML_LIBRARY} $<$<NOT:$<PLATFORM_ID:Windows>>:m>)
if(NOT MSVC)
  set_source_files_properties(src/vendor/glad/gl.c PROPERTIES COMPILE_OPTIONS -w)
  # The rules wrap as GLSL does. Under the sanitizer, an overflow in them is a fault instead.
  if(NOT THRONG_SANITIZE)
    set_source_files_properties(src/cpu/rules_2d.c src/cpu/rules_3d.c PROPERTIES COMPILE_OPTIONS -fwrapv)
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND (MINGW OR CMAKE_SYSTEM_NAME STREQUAL "Linux"))
      include(cmake/avx2.cmake)
    endif()
  else()
    # Unless the rules are inlined, much of a long test goes on checking copies of their structs.
    set_source_files_properties(src/cpu/rules_2d.c PROPERTIES COMPILE_OPTIONS -O3)
  endif()
  # A damaged JPEG makes stb_image's signed arithmetic overflow.
  set_source_files_properties(src/world/image_stb.c PROPERTIES COMPILE_OPTIONS -fwrapv)
endif()
