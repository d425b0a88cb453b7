# The CPU's rules once more for AVX2, which the back end chooses at run time.
target_compile_definitions(throng_objects PRIVATE TG_AVX2)
set_source_files_properties(src/cpu/flat_avx2.c src/cpu/deep_avx2.c src/cpu/walking_avx2.c
                            src/cpu/roll_avx2.c PROPERTIES
                            COMPILE_OPTIONS "-fwrapv;-mavx2;-mbmi;-mbmi2;-mlzcnt;-mpopcnt")

set(lane_options -fwrapv -mavx2 -O3 -fopenmp-simd -fno-math-errno -fno-trapping-math)
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
  set(lane_report -fopt-info-vec-missed)
endif()
set_source_files_properties(src/cpu/lanes_avx2.c PROPERTIES COMPILE_OPTIONS "${lane_options}")

# Lanes are slower than one NPC at a time unless the compiler vectorises every loop over them.
if(NOT DEFINED THRONG_LANES)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  try_compile(lanes_compile "${PROJECT_BINARY_DIR}/lanes" "${PROJECT_SOURCE_DIR}/src/cpu/lanes_avx2.c"
              COMPILE_DEFINITIONS -DTG_LANES ${lane_options} ${lane_report}
              CMAKE_FLAGS "-DINCLUDE_DIRECTORIES=${PROJECT_SOURCE_DIR}/src;${PROJECT_SOURCE_DIR}/shaders;${PROJECT_SOURCE_DIR}/include"
              OUTPUT_VARIABLE lanes_output)
  unset(CMAKE_TRY_COMPILE_TARGET_TYPE)
  if(lanes_output MATCHES "couldn't vectorize loop|loop not vectorized")
    set(lanes_compile OFF)
  endif()
  set(THRONG_LANES ${lanes_compile} CACHE BOOL "Move eight walkers at a time on the CPU")
  message(STATUS "Eight walkers at a time on the CPU: ${THRONG_LANES}")
endif()
if(THRONG_LANES)
  target_compile_definitions(throng_objects PRIVATE TG_LANES)
endif()
