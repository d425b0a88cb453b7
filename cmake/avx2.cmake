# The CPU's rules once more for AVX2, which the back end chooses at run time.
set(avx2 "${PROJECT_SOURCE_DIR}/src/cpu/avx2")
target_compile_definitions(throng_objects PRIVATE TG_AVX2)
file(GLOB avx2_sources "${avx2}/*.c")
file(GLOB lane_sources "${avx2}/lanes*.c")
if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
  # On Windows, GCC takes the stack to be aligned for vectors, and does not make it so.
  target_compile_options(throng_objects PRIVATE -Wa,-muse-unaligned-vector-move)
endif()
set_source_files_properties(${avx2_sources} PROPERTIES
                            COMPILE_OPTIONS "-fwrapv;-mavx2;-mbmi;-mbmi2;-mlzcnt;-mpopcnt")

set(lane_options -fwrapv -mavx2 -O3 -fopenmp-simd -fno-math-errno -fno-trapping-math)
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
  set(lane_report -fopt-info-vec-missed)
endif()
set_source_files_properties(${lane_sources} PROPERTIES COMPILE_OPTIONS "${lane_options}")

# Lanes are slower than one NPC at a time unless the compiler vectorises every loop over them. That
# is tried again after any change of what they are compiled from.
file(GLOB lane_inputs "${avx2}/*" src/cpu/dialect.h shaders/rules/*/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${lane_inputs})
set(lane_digest "${CMAKE_C_COMPILER_VERSION}")
foreach(input IN LISTS lane_inputs)
  file(SHA1 "${input}" digest)
  string(SHA1 lane_digest "${lane_digest}${digest}")
endforeach()

option(THRONG_LANES "Move eight walkers at a time on the CPU, if the compiler vectorises that" ON)
if(THRONG_LANES AND NOT lane_digest STREQUAL "${THRONG_LANES_TRIED}")
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  try_compile(lanes_compile "${PROJECT_BINARY_DIR}/lanes" SOURCES ${lane_sources}
              COMPILE_DEFINITIONS -DTG_LANES ${lane_options} ${lane_report}
              CMAKE_FLAGS "-DINCLUDE_DIRECTORIES=${PROJECT_SOURCE_DIR}/src;${PROJECT_SOURCE_DIR}/shaders"
              OUTPUT_VARIABLE lanes_output)
  unset(CMAKE_TRY_COMPILE_TARGET_TYPE)
  file(WRITE "${PROJECT_BINARY_DIR}/lanes.log" "${lanes_output}")
  if(lanes_output MATCHES "couldn't vectorize loop|loop not vectorized")
    set(lanes_compile FALSE)
  endif()
  set(THRONG_LANES_VECTORISED ${lanes_compile} CACHE INTERNAL "")
  set(THRONG_LANES_TRIED ${lane_digest} CACHE INTERNAL "")
endif()
if(THRONG_LANES AND THRONG_LANES_VECTORISED)
  set_source_files_properties(${avx2_sources} src/cpu/cpu.c PROPERTIES COMPILE_DEFINITIONS TG_LANES)
elseif(THRONG_LANES)
  message(WARNING "This compiler did not vectorise src/cpu/avx2/lanes*.c, so the CPU back end will "
                  "move one NPC at a time. The results are the same, but it is slower. See "
                  "${PROJECT_BINARY_DIR}/lanes.log, or silence this with -DTHRONG_LANES=OFF.")
endif()
