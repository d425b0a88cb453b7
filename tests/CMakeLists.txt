# Each tests/AREA/test_NAME.c is a cmocka program, and the ctest test AREA.NAME. The other C files
# of its folder, and those of tests/support, are linked with it.
find_path(CMOCKA_INCLUDE_DIR cmocka.h REQUIRED)
find_library(CMOCKA_LIBRARY cmocka REQUIRED)

file(GLOB support CONFIGURE_DEPENDS support/*.c support/${platform}/*.c)
add_library(test_support STATIC ${support} ../src/app/platform/${platform}/headless.c
                                $<TARGET_OBJECTS:throng_objects>)
target_include_directories(test_support PUBLIC .)
target_include_directories(test_support SYSTEM PUBLIC ${CMOCKA_INCLUDE_DIR})
target_compile_definitions(test_support PUBLIC TEST_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                               TEST_BINARY_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(test_support PUBLIC throng_objects throng_headless ${CMOCKA_LIBRARY})
target_link_options(test_support PUBLIC LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc)

# A locale with a decimal comma, which few machines have installed.
set(locales "${CMAKE_CURRENT_BINARY_DIR}/locales")
if(NOT EXISTS "${locales}/tr_TR/LC_NUMERIC")
  file(MAKE_DIRECTORY "${locales}")
  execute_process(COMMAND localedef -i tr_TR -f ISO-8859-9 "${locales}/tr_TR" ERROR_QUIET)
endif()
set_source_files_properties(support/posix/system.c PROPERTIES COMPILE_DEFINITIONS
                                                              TEST_LOCALE_DIR="${locales}")

file(GLOB tests CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */test_*.c)
if(NOT THRONG_PROGRAM)
  list(FILTER tests EXCLUDE REGEX "^(examples|promises|run|sweep|view)/")
elseif(NOT THRONG_VIEWER)
  list(FILTER tests EXCLUDE REGEX "^view/")
endif()
if(NOT THRONG_PROGRAM)
  list(FILTER tests EXCLUDE REGEX "^fuzz/")
endif()
# These need a shell, POSIX or EGL. tools/platforms points the first sort at throng.exe.
if(WIN32)
  list(FILTER tests EXCLUDE REGEX "^(check|promises|run|sweep|view)/|/test_(command|tutorial|file)\\.c")
endif()
if(NOT EGL_LIBRARY)
  list(FILTER tests EXCLUDE REGEX "^app/|/test_(guest|stalls|devices)\\.c")
endif()
foreach(source IN LISTS tests)
  string(REGEX MATCH "^(.*)/test_(.*)\\.c$" matched "${source}")
  set(area "${CMAKE_MATCH_1}")
  set(name "${CMAKE_MATCH_2}")
  if(NOT TARGET helpers_${area})
    file(GLOB helpers CONFIGURE_DEPENDS "${area}/*.c")
    list(FILTER helpers EXCLUDE REGEX "/test_[^/]*$")
    if(helpers)
      add_library(helpers_${area} STATIC ${helpers})
      target_link_libraries(helpers_${area} PUBLIC test_support)
    else()
      add_library(helpers_${area} INTERFACE)
      target_link_libraries(helpers_${area} INTERFACE test_support)
    endif()
  endif()
  add_executable(test_${area}_${name} "${source}")
  target_link_libraries(test_${area}_${name} PRIVATE helpers_${area})
  if(area MATCHES "^(examples|run|view|fuzz)$")
    target_link_libraries(test_${area}_${name} PRIVATE throng_app)
    add_dependencies(test_${area}_${name} throng_program)
  endif()
  add_test(NAME ${area}.${name} COMMAND test_${area}_${name})
endforeach()
# The longest start first, so that no core is left idle at the end.
foreach(name IN ITEMS sim.properties examples.tower_defence)
  if(TEST ${name})
    set_tests_properties(${name} PROPERTIES COST 100)
  endif()
endforeach()
foreach(name IN ITEMS examples.tower_defence examples.tutorial sim.failing_gpu sim.stalls
                      sim.tailored view.pictures view.window)
  if(TEST ${name})
    set_tests_properties(${name} PROPERTIES LABELS long)
  endif()
endforeach()
# These stand in for functions of the libraries that they load.
if(EGL_LIBRARY)
  set_target_properties(test_sim_stalls PROPERTIES ENABLE_EXPORTS ON)
  target_link_libraries(test_sim_stalls PRIVATE ${CMAKE_DL_LIBS})
  target_link_libraries(test_app_headless PRIVATE ${CMAKE_DL_LIBS})
endif()
if(TARGET test_run_devices)
  add_library(stopping_gpu MODULE run/preload/stopping_gpu.c)
  target_include_directories(stopping_gpu PRIVATE ../src)
  target_link_libraries(stopping_gpu PRIVATE ${CMAKE_DL_LIBS})
  target_compile_definitions(test_run_devices PRIVATE STOPPING_GPU="$<TARGET_FILE:stopping_gpu>")
  add_dependencies(test_run_devices stopping_gpu)
endif()
foreach(target IN ITEMS test_run_devices test_examples_tutorial)
  if(THRONG_VIEWER AND TARGET ${target})
    target_compile_definitions(${target} PRIVATE TEST_HAS_VIEWER)
  endif()
endforeach()
if(WIN32)
  target_link_libraries(test_path_planner PRIVATE pthread)
endif()

target_compile_definitions(test_api_binding PRIVATE TEST_VERSION="${PROJECT_VERSION}")

# It lies beside the library, where Windows looks for that.
add_executable(first_release_host promises/first_release/host.c)
target_link_libraries(first_release_host PRIVATE throng_shared)
set_target_properties(first_release_host PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
add_test(NAME promises.host
         COMMAND first_release_host "${CMAKE_CURRENT_SOURCE_DIR}/promises/first_release/every_key.yaml"
                 "${CMAKE_CURRENT_SOURCE_DIR}/promises/first_release/every_key.throng")

add_executable(bench_replan bench/replan.c)
target_link_libraries(bench_replan PRIVATE throng_objects)
add_test(NAME bench.replan
         COMMAND bench_replan "${CMAKE_CURRENT_SOURCE_DIR}/world/maps/moving_ai/room.map")

# Only clang links this, and only tools/fuzz builds it.
if(THRONG_PROGRAM)
  add_executable(fuzz EXCLUDE_FROM_ALL fuzz/libfuzzer/main.c fuzz/step_on.c fuzz/targets.c)
  target_include_directories(fuzz PRIVATE .)
  target_link_libraries(fuzz PRIVATE throng_app)
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
endif()

# Programs built by other means cannot link a library with sanitisers in it.
if(THRONG_INSTALL AND THRONG_PROGRAM AND NOT THRONG_SANITIZE AND NOT WIN32
   AND NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(package)
endif()
