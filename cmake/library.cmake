# The library. The program and the tests link its objects, and so reach its internals.
set(system_libraries "")
if(NOT WIN32)
  find_package(Threads REQUIRED)
  set(system_libraries Threads::Threads m)
endif()

set(library_sources "")
foreach(folder base world path fsm def state cpu gl sim scenario vendor)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/${folder}/*.c")
  list(APPEND library_sources ${found})
endforeach()
include(cmake/readers.cmake)
file(GLOB shaders CONFIGURE_DEPENDS shaders/*.* shaders/rules/*/*)

add_library(throng_objects OBJECT ${library_sources})
throng_embed(throng_objects tg_shader_files "${PROJECT_SOURCE_DIR}/shaders" ${shaders})
set_target_properties(throng_objects PROPERTIES C_VISIBILITY_PRESET hidden
                                                POSITION_INDEPENDENT_CODE ON)
target_include_directories(throng_objects PUBLIC src shaders)
target_include_directories(throng_objects SYSTEM PUBLIC src/vendor ${reader_includes})
target_link_libraries(throng_objects PUBLIC ${system_libraries} ${reader_libraries} ${yaml_library})
if(NOT MSVC)
  set_source_files_properties(src/vendor/glad/gl.c PROPERTIES COMPILE_OPTIONS -w)
  if(MINGW) # MinGW's own sscanf, which glad would call, crashes when memory runs out.
    set_property(SOURCE src/vendor/glad/gl.c APPEND
                 PROPERTY COMPILE_OPTIONS -U__USE_MINGW_ANSI_STDIO -D__USE_MINGW_ANSI_STDIO=0)
  endif()
  # The rules wrap as GLSL does. Under the sanitizer, an overflow in them is a fault instead.
  if(NOT THRONG_SANITIZE)
    set_source_files_properties(src/cpu/rules_2d.c src/cpu/rules_3d.c PROPERTIES COMPILE_OPTIONS -fwrapv)
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND (MINGW OR CMAKE_SYSTEM_NAME STREQUAL "Linux"))
      include(cmake/avx2.cmake)
    endif()
  else()
    # The rules assert the bounds of every buffer themselves. ASan would spend most of a test on
    # checking the copies of their structs.
    set_source_files_properties(src/cpu/rules_2d.c src/cpu/rules_3d.c PROPERTIES
                                COMPILE_OPTIONS "-O3;-fno-sanitize=address")
  endif()
  # A damaged JPEG makes stb_image's signed arithmetic overflow.
  set_source_files_properties(src/world/image_stb.c PROPERTIES COMPILE_OPTIONS -fwrapv)
endif()
