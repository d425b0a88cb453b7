# `cmake --install`, in four components: library, development, manual and program.
include(CMakePackageConfigHelpers)
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/throng")

foreach(type static shared)
  install(TARGETS throng_${type} EXPORT throng-${type}
          RUNTIME COMPONENT library
          LIBRARY COMPONENT library NAMELINK_COMPONENT development
          ARCHIVE COMPONENT development)
  install(EXPORT throng-${type} NAMESPACE throng:: DESTINATION "${package_dir}"
          COMPONENT development)
endforeach()
install(FILES src/throng.h TYPE INCLUDE COMPONENT development)
set(THRONG_BUNDLE "" CACHE STRING "Files to install beside the program, such as the DLLs that it needs")
install(FILES ${THRONG_BUNDLE} TYPE BIN COMPONENT library)

set(static_packages ${system_libraries} ${reader_libraries})
list(FILTER static_packages INCLUDE REGEX "::")
list(TRANSFORM static_packages REPLACE "::.*" "")
list(JOIN static_packages " " static_packages)
configure_file(cmake/throng-config.cmake.in throng-config.cmake @ONLY)
write_basic_package_version_file(throng-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/throng-config.cmake"
              "${PROJECT_BINARY_DIR}/throng-config-version.cmake"
        DESTINATION "${package_dir}" COMPONENT development)

# Paths from the file's own folder stay right under `cmake --install --prefix`.
file(RELATIVE_PATH include_from_pc "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig"
     "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
if(NOT WIN32)
  string(APPEND private_flags "-lm -pthread")
endif()
configure_file(cmake/throng.pc.in throng.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/throng.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig"
        COMPONENT development)

# The manual links to the examples and the header, so they keep their places round it.
install(FILES LICENSE TYPE DOC COMPONENT library)
install(FILES README.md TYPE DOC COMPONENT manual)
install(DIRECTORY docs examples TYPE DOC COMPONENT manual)
install(FILES src/throng.h DESTINATION "${CMAKE_INSTALL_DOCDIR}/src" COMPONENT manual)
install(FILES textures/README.md DESTINATION "${CMAKE_INSTALL_DOCDIR}/textures" COMPONENT manual)
install(DIRECTORY bindings/python/examples DESTINATION "${CMAKE_INSTALL_DOCDIR}/bindings/python"
        COMPONENT manual)
if(THRONG_PROGRAM)
  install(TARGETS throng_program COMPONENT program)
endif()

if(top_level)
  include(cmake/packages.cmake)
endif()
