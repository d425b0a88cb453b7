# Each test_NAME.sh uses Throng as another project would, and is the ctest test package.NAME.
set(names install fetch)
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(DPKG_SHLIBDEPS)
  list(APPEND names deb)
endif()
if(THRONG_VIEWER)
  list(APPEND names game)
endif()
foreach(name IN LISTS names)
  add_test(NAME package.${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.sh"
                                        "${PROJECT_BINARY_DIR}" "${CMAKE_INSTALL_LIBDIR}")
endforeach()
set_tests_properties(package.fetch PROPERTIES LABELS long)
# Every install writes the build's install_manifest.txt.
list(FILTER names EXCLUDE REGEX fetch)
list(TRANSFORM names PREPEND package.)
set_tests_properties(${names} PROPERTIES RESOURCE_LOCK install)

# Built here too, these get the project's warnings, and the linter finds them.
add_executable(package_host host/host.c)
target_link_libraries(package_host PRIVATE throng::throng)
add_executable(package_bare host/bare.c)
target_link_libraries(package_bare PRIVATE throng::throng)
if(THRONG_VIEWER)
  set_tests_properties(package.game PROPERTIES LABELS long)
  add_subdirectory("${PROJECT_SOURCE_DIR}/examples/game" "${PROJECT_BINARY_DIR}/game")
endif()
