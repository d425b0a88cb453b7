# Each tests/AREA/test_NAME.c is a cmocka program, and the ctest test AREA.NAME. The other C files
# of its folder, and those of tests/support, are linked with it.
find_path(CMOCKA_INCLUDE_DIR cmocka.h REQUIRED)
find_library(CMOCKA_LIBRARY cmocka REQUIRED)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support} ../src/app/context/headless.c
                                $<TARGET_OBJECTS:throng_objects>)
target_include_directories(test_support PUBLIC .)
target_include_directories(test_support SYSTEM PUBLIC ${CMOCKA_INCLUDE_DIR})
target_compile_definitions(test_support PUBLIC TEST_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                               TEST_BINARY_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(test_support PUBLIC throng_objects throng_egl ${CMOCKA_LIBRARY})
target_link_options(test_support PUBLIC LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc)

# A locale with a decimal comma, which few machines have installed.
set(locales "${CMAKE_CURRENT_BINARY_DIR}/locales")
if(NOT EXISTS "${locales}/tr_TR/LC_NUMERIC")
  file(MAKE_DIRECTORY "${locales}")
  execute_process(COMMAND localedef -i tr_TR -f ISO-8859-9 "${locales}/tr_TR" ERROR_QUIET)
endif()
set_source_files_properties(support/resave.c PROPERTIES COMPILE_DEFINITIONS
                                                        TEST_LOCALE_DIR="${locales}")

file(GLOB tests CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */test_*.c)
if(NOT THRONG_PROGRAM)
  list(FILTER tests EXCLUDE REGEX "^(examples|run|sweep|view)/")
elseif(NOT THRONG_VIEWER)
  list(FILTER tests EXCLUDE REGEX "^view/")
endif()
if(NOT THRONG_PROGRAM)
  list(FILTER tests EXCLUDE REGEX "^fuzz/")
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
if(THRONG_PROGRAM AND THRONG_VIEWER)
  target_compile_definitions(test_examples_tutorial PRIVATE TEST_HAS_VIEWER)
endif()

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
if(THRONG_INSTALL AND THRONG_PROGRAM AND NOT THRONG_SANITIZE)
  add_subdirectory(package)
endif()
